"""Replies of the page agent. It lives in the page's own world, so they are checked before they are used."""

from typing import Any

from electroscope.core.errors import Code, ToolError

_CODES: dict[str, Code] = {
    "agent_error": "ERROR",
    "bad_selector": "BAD_ARGUMENT",
    "covered": "ERROR",
    "disabled": "ERROR",
    "js_error": "ERROR",
    "navigated": "ERROR",
    "no_agent": "ERROR",
    "no_match": "NOT_FOUND",
    "no_react": "NOT_FOUND",
    "not_an_input": "BAD_ARGUMENT",
    "not_visible": "ERROR",
    "stale_ref": "NOT_FOUND",
}
"""The reasons for which a page command fails."""


def garbled() -> ToolError:
    error = "The page's answer is not one that the page agent gives."
    hint = "Its scripts may have changed JavaScript's built-ins. Take a screenshot, or reload the page."
    return ToolError("ERROR", "agent_error", error, hint)


def unwrap(reply: Any) -> Any:
    """The result of a page command, or its failure raised."""
    match reply:
        case {"failure": {"reason": str(reason), "error": str(error), "hint": str(hint)}} if reason in _CODES:
            raise ToolError(_CODES[reason], reason, error, hint)
        case {"result": result}:
            return result
    raise garbled()
