"""How tools and features are declared. Every front end, and the reference, is made from these."""

import inspect
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Literal, TypeVar, get_type_hints

from electroscope.actions.effects import ActionResult
from electroscope.app.state import FeatureState
from electroscope.app.traits import Traits
from electroscope.core.model import Args, Model

Handler = Callable[[Any, Any], Coroutine[Any, Any, Any]]
_H = TypeVar("_H", bound=Handler)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    args: type[Args]
    result: type[Model]
    handler: Handler
    traits: Traits

    @property
    def is_action(self) -> bool:
        return issubclass(self.result, ActionResult)


@dataclass(frozen=True, kw_only=True)
class tool(Traits):
    """Declares `async def name(call: Call, args: SomeArgs) -> SomeResult`. A model reads its docstring.

    A result that is an `ActionResult` makes it an action: it waits its turn, and gets a record and `effects`.
    """

    name: str = ""
    """Where the function cannot have it."""

    def __call__(self, handler: _H) -> _H:
        hints = get_type_hints(handler)
        description = " ".join((inspect.getdoc(handler) or "").split())
        name = self.name or handler.__name__
        vars(handler)["tool"] = Tool(name, description, hints["args"], hints["return"], handler, self)
        return handler


@dataclass(frozen=True)
class Feature:
    """One folder of `features/`."""

    title: str
    modules: Sequence[ModuleType]
    """Those that declare its tools."""
    states: Sequence[type[FeatureState]] = ()
    tool_set: Literal["default", "cua"] = "default"

    @property
    def tools(self) -> list[Tool]:
        return [
            member.tool
            for module in self.modules
            for member in vars(module).values()
            if inspect.isfunction(member) and member.__module__ == module.__name__ and hasattr(member, "tool")
        ]
