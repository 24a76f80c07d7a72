"""How the messages between the controller and its JavaScript are declared, in the `protocol.py` modules.

`scripts/protocol.py` turns the declarations into `inject/protocol.d.ts`, so both type checkers hold their
side to them. A command is a function with no body: calling it makes a request, whose reply is validated.
An event is a TypedDict, which costs nothing in a flood.
"""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypedDict, TypeGuard, TypeVar, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from electroscope.core.errors import Code, ToolError
from electroscope.core.model import Model
from electroscope.core.text import shorten

_P = ParamSpec("_P")
_R = TypeVar("_R")
_PAGE_FAILURES: dict[str, Code] = {
    **dict.fromkeys(("agent_error", "covered", "disabled", "js_error", "navigated"), "ERROR"),
    **dict.fromkeys(("no_agent", "not_visible"), "ERROR"),
    **dict.fromkeys(("no_match", "no_react", "stale_ref"), "NOT_FOUND"),
    **dict.fromkeys(("bad_selector", "not_an_input"), "BAD_ARGUMENT"),
}


class Event(TypedDict):
    t: float
    """Milliseconds since the epoch. The link adds it, unless it is given."""


class WindowEvent(Event):
    windowId: int


class PageEvent(WindowEvent):
    targetId: str
    """The intake holds the event back until it can add the `windowId` of this target."""


E = TypeVar("E", bound=Event)


def event(name: str) -> Callable[[_R], _R]:
    def declare(kind: Any) -> Any:
        kind.wire_name = name
        return kind

    return declare


def name_of(kind: type[Event]) -> str:
    return str(vars(kind)["wire_name"])


def is_event(message: Mapping[str, object], kind: type[E]) -> TypeGuard[E]:
    return message["event"] == name_of(kind)


@dataclass(frozen=True)
class Request(Generic[_R]):
    name: str
    params: dict[str, Any]
    declaration: Callable[..., _R]

    def read(self, reply: Any) -> _R:
        """The result, or the failure raised."""
        if not isinstance(reply, dict) or ("result" in reply) == ("failure" in reply):
            raise garbled(self.name, "it is no reply")
        if "failure" in reply:
            raise self._error(reply["failure"])
        try:
            result: _R = _validator(self.declaration).validate_python(reply["result"])
        except ValidationError as invalid:
            problem = invalid.errors()[0]
            raise garbled(self.name, f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None
        return result

    def _error(self, failure: Any) -> ToolError:
        return ToolError(**failure)


def garbled(command: str, why: str) -> ToolError:
    error = f"The answer to {command} is not one that the agent gives ({shorten(why, 200)})."
    hint = "The app's scripts may have changed JavaScript's built-ins. Take a screenshot, or reload the page."
    return ToolError("ERROR", "agent_error", error, hint)


class MainRequest(Request[_R]):
    """For the agent in the main process."""


class RelayRequest(Request[_R]):
    """For the supervisor."""


class PageRequest(Request[_R]):
    """For the agent in a frame. That lives in the page's own world, so it may fail only as declared."""

    def _error(self, failure: Any) -> ToolError:
        codes = _PAGE_FAILURES | vars(self.declaration)["failures"]
        match failure:
            case {"reason": str(reason), "error": str(error), "hint": str(hint)} if reason in codes:
                return ToolError(codes[reason], reason, error, hint)
        return garbled(self.name, "it fails for no known reason")


class LinkRequest(MainRequest[_R], RelayRequest[_R]):
    """For the main agent or the supervisor: both serve it."""


def main_command(name: str) -> Callable[[Callable[_P, _R]], Callable[_P, MainRequest[_R]]]:
    return functools.partial(_declare, MainRequest, name)


def relay_command(name: str) -> Callable[[Callable[_P, _R]], Callable[_P, RelayRequest[_R]]]:
    return functools.partial(_declare, RelayRequest, name)


def page_command(name: str, **failures: Code) -> Callable[[Callable[_P, _R]], Callable[_P, PageRequest[_R]]]:
    """`failures` are the reasons, with their codes, that it has beside those of every page command."""
    return functools.partial(_declare, PageRequest, name, failures=failures)


def link_command(name: str) -> Callable[[Callable[_P, _R]], Callable[_P, LinkRequest[_R]]]:
    return functools.partial(_declare, LinkRequest, name)


def _declare(kind: type[Request[Any]], name: str, declaration: Any, **more: object) -> Callable[..., Any]:
    vars(declaration).update(more, wire_name=name, kind=kind)
    keys = {parameter: to_camel(parameter) for parameter in declaration.__annotations__}

    @functools.wraps(declaration)
    def request(*args: object, **keywords: object) -> Request[Any]:
        given = dict(zip(keys, args, strict=False)) | keywords
        return kind(name, {keys[parameter]: _plain(value) for parameter, value in given.items()}, declaration)

    return request


def _plain(value: Any) -> Any:
    if isinstance(value, Model):
        return value.to_json()
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True)
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value._asdict() if hasattr(value, "_fields") else value


@functools.cache
def _validator(declaration: Callable[..., Any]) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(declaration)["return"])
