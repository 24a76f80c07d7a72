"""JSON-RPC 2.0 messages: read from text, and written to it."""

import json
import math
from dataclasses import dataclass
from typing import Any, NoReturn

from electroscope.core.errors import ToolError
from electroscope.core.text import dumps

MAX_DEPTH = 64
MAX_BATCH = 1000

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
TOOL_FAILED = -32000

Id = str | int | float | None

_TOO_DEEP = f"A request may be nested {MAX_DEPTH} levels deep at most."
_SHAPE = 'Send {"jsonrpc": "2.0", "id": 1, "method": "info", "params": {}}, or an array of such.'


@dataclass(frozen=True)
class Request:
    method: str
    params: dict[str, Any] | list[Any] | None = None
    id: Id = None
    is_notification: bool = False
    """It has no `id` at all. A null one gets an answer."""


@dataclass(frozen=True)
class Refusal:
    """In place of a request that is none."""

    code: int
    reason: str
    error: str
    id: Id = None

    def response(self) -> str:
        message = "Parse error" if self.code == PARSE_ERROR else "Invalid Request"
        return _error(self.id, self.code, message, ToolError("BAD_ARGUMENT", self.reason, self.error, _SHAPE))


@dataclass(frozen=True)
class Message:
    entries: list[Request | Refusal]
    is_batch: bool = False

    def response(self, answers: list[str | None]) -> str | None:
        """What goes back, given each entry's response. Nothing does for notifications alone."""
        given = [answer for answer in answers if answer is not None]
        if not given:
            return None
        return f"[{','.join(given)}]" if self.is_batch else given[0]


def parse(frame: str | bytes) -> Message:
    """Never raises."""
    try:
        value = json.loads(frame if isinstance(frame, str) else frame.decode(), parse_constant=_no_constant)
    except RecursionError:
        return Message([Refusal(INVALID_REQUEST, "too_deep", _TOO_DEEP)])
    except ValueError as error:
        return Message([Refusal(PARSE_ERROR, "not_json", f"The message is not JSON: {error}.")])
    if not isinstance(value, list):
        return Message([_entry(value)])
    if not 0 < len(value) <= MAX_BATCH:
        error_text = f"A batch holds 1 to {MAX_BATCH} requests, not {len(value)}."
        return Message([Refusal(INVALID_REQUEST, "batch_size", error_text)])
    return Message([_entry(item) for item in value], is_batch=True)


def success(request_id: Id, result_json: str) -> str:
    # The id is written in ASCII, so that even half a surrogate pair goes back as it came.
    return f'{{"jsonrpc":"2.0","id":{json.dumps(request_id)},"result":{result_json}}}'


def failure(request_id: Id, error: ToolError, data: dict[str, Any] | None = None) -> str:
    """`data` stands in for the error's own object, where that was cut to size."""
    by_code = {"BAD_ARGUMENT": INVALID_PARAMS, "UNKNOWN_TOOL": METHOD_NOT_FOUND}
    code = INTERNAL_ERROR if error.reason == "internal" else by_code.get(error.code, TOOL_FAILED)
    if code == METHOD_NOT_FOUND and "step" in error.details:
        # The method, `batch`, exists: it is its arguments that name no tool.
        code = INVALID_PARAMS
    return _error(request_id, code, (data or {}).get("error", error.error), error, data)


def notification(method: str, params: dict[str, Any]) -> str:
    return dumps({"jsonrpc": "2.0", "method": method, "params": params})


def _error(request_id: Id, code: int, message: str, error: ToolError, data: Any = None) -> str:
    body = dumps({"code": code, "message": message, "data": data or error.to_json()})
    return f'{{"jsonrpc":"2.0","id":{json.dumps(request_id)},"error":{body}}}'


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"JSON has no {name}")


def _is_id(value: object) -> bool:
    return value is None or type(value) in (str, int) or (type(value) is float and math.isfinite(value))


def _entry(value: Any) -> Request | Refusal:
    if not isinstance(value, dict):
        return Refusal(INVALID_REQUEST, "not_a_request", "A request is an object.")
    if not _is_id(request_id := value.get("id")):
        return Refusal(INVALID_REQUEST, "not_a_request", "id is a string, a number or null.")
    for holds, rule in (
        (value.get("jsonrpc") == "2.0", 'jsonrpc is "2.0".'),
        (isinstance(value.get("method"), str), "method is a string."),
        (
            isinstance(value.get("params", {}), dict | list),
            "params is an object or an array, or is left out.",
        ),
    ):
        if not holds:
            return Refusal(INVALID_REQUEST, "not_a_request", rule, request_id)
    if _too_deep(value):
        return Refusal(INVALID_REQUEST, "too_deep", _TOO_DEEP, request_id)
    return Request(value["method"], value.get("params"), request_id, "id" not in value)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        members = (item for one in level for item in (one.values() if isinstance(one, dict) else one))
        if not (level := [item for item in members if type(item) in (dict, list)]):
            return False
    return True
