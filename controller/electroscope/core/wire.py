"""How the messages between the controller and its JavaScript are declared, in the `protocol.py` modules.

`scripts/protocol.py` turns the declarations into `inject/protocol.d.ts`, so both type checkers hold their
side to them. A command is a function with no body: calling it makes a request, whose reply is validated.
An event is a TypedDict, which costs nothing in a flood.
"""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypedDict, TypeGuard, TypeVar, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from electroscope.core.errors import ToolError
from electroscope.core.model import Model

_P = ParamSpec("_P")
_R = TypeVar("_R")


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

    def read(self, reply: Mapping[str, Any]) -> _R:
        """The result, or the failure raised."""
        if "failure" in reply:
            raise ToolError(**reply["failure"])
        try:
            result: _R = _validator(self.declaration).validate_python(reply.get("result"))
        except ValidationError as invalid:
            problem = invalid.errors()[0]
            error = f"The agent's answer to {self.name} makes no sense: {problem['loc']} {problem['msg']}."
            hint = "The app may have replaced a built-in that the agent uses. Take a screenshot to see it."
            raise ToolError("ERROR", "agent_error", error, hint) from None
        return result


class MainRequest(Request[_R]):
    """For the agent in the main process."""


class RelayRequest(Request[_R]):
    """For the supervisor."""


class PageRequest(Request[_R]):
    """For the agent in a frame."""


class LinkRequest(MainRequest[_R], RelayRequest[_R]):
    """For the main agent or the supervisor: both serve it."""


def main_command(name: str) -> Callable[[Callable[_P, _R]], Callable[_P, MainRequest[_R]]]:
    return functools.partial(_declare, MainRequest, name)


def relay_command(name: str) -> Callable[[Callable[_P, _R]], Callable[_P, RelayRequest[_R]]]:
    return functools.partial(_declare, RelayRequest, name)


def page_command(name: str) -> Callable[[Callable[_P, _R]], Callable[_P, PageRequest[_R]]]:
    return functools.partial(_declare, PageRequest, name)


def link_command(name: str) -> Callable[[Callable[_P, _R]], Callable[_P, LinkRequest[_R]]]:
    return functools.partial(_declare, LinkRequest, name)


def _declare(kind: type[Request[Any]], name: str, declaration: Callable[..., Any]) -> Callable[..., Any]:
    keys = {parameter: to_camel(parameter) for parameter in declaration.__annotations__}

    @functools.wraps(declaration)
    def request(*args: object, **keywords: object) -> Request[Any]:
        given = dict(zip(keys, args, strict=False)) | keywords
        return kind(name, {keys[parameter]: _plain(value) for parameter, value in given.items()}, declaration)

    vars(request).update(wire_name=name, kind=kind)
    return request


def _plain(value: Any) -> Any:
    if isinstance(value, Model):
        return value.to_json()
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value._asdict() if hasattr(value, "_fields") else value


@functools.cache
def _validator(declaration: Callable[..., Any]) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(declaration)["return"])
