"""The one error that tools raise."""

from typing import Any, Literal

Code = Literal[
    "NOT_RUNNING",
    "ALREADY_RUNNING",
    "TIMEOUT",
    "NOT_FOUND",
    "FILE_NOT_FOUND",
    "BAD_ARGUMENT",
    "UNKNOWN_TOOL",
    "ERROR",
]


class ToolError(Exception):
    """A failed call: a stable `code`, a finer and as stable `reason`, and a `hint` at the next step."""

    def __init__(self, code: Code, reason: str, error: str, hint: str, **details: Any) -> None:
        super().__init__(error)
        self.code = code
        self.reason = reason
        self.error = error
        self.hint = hint
        self.details = details

    def __str__(self) -> str:
        return f"{self.code} ({self.reason}): {self.error} {self.hint}"

    def to_json(self) -> dict[str, Any]:
        fields = {"code": self.code, "error": self.error, "reason": self.reason, "hint": self.hint}
        return {"ok": False, **fields, **self.details}


def bad_argument(error: str, hint: str, reason: str = "invalid_argument") -> ToolError:
    return ToolError("BAD_ARGUMENT", reason, error, hint)
