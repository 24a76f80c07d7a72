"""How a tool is declared. Every front end, and the reference, is made from these declarations."""

import inspect
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from pydantic import Field

from electroscope.app.call import Call
from electroscope.core.effects import ActionResult
from electroscope.core.model import Args, Model

Needs = Literal["nothing", "journal", "app"]
Handler = Callable[[Call, Any], Coroutine[Any, Any, Any]]
_H = TypeVar("_H", bound=Handler)

Milliseconds = Annotated[int, Field(ge=0, le=3_600_000)]
DEFAULT_TIMEOUT_MS = 10_000


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    args: type[Args]
    result: type[Model]
    handler: Handler
    needs: Needs
    core: bool
    read_only: bool
    runs_code: bool

    @property
    def is_action(self) -> bool:
        return issubclass(self.result, ActionResult)

    @property
    def area(self) -> str:
        """The first line of its module's docstring."""
        return (inspect.getdoc(inspect.getmodule(self.handler)) or "").partition("\n")[0].rstrip(".")


REGISTRY: dict[str, Tool] = {}


def tool(
    *,
    needs: Needs = "app",
    core: bool = False,
    read_only: bool = False,
    runs_code: bool = False,
    name: str = "",
) -> Callable[[_H], _H]:
    """Declare `async def name(call: Call, args: SomeArgs) -> SomeResult`. Its docstring is what a model reads.

    `needs`: `app` is a running one; `journal` is one that runs or has run. `core` puts it in the short list.
    `runs_code`: it runs the caller's JavaScript, which is interrupted if it has the page stuck at the deadline.
    A tool whose result is an `ActionResult` is an action: it waits its turn, is journalled and gets `effects`.
    """

    def declare(handler: _H) -> _H:
        hints = get_type_hints(handler)
        description = " ".join((inspect.getdoc(handler) or "").split())
        declared = Tool(
            name or handler.__name__,
            description,
            hints["args"],
            hints["return"],
            handler,
            needs,
            core,
            read_only,
            runs_code,
        )
        REGISTRY[declared.name] = declared
        return handler

    return declare


class TimedArgs(Args):
    timeout_ms: Milliseconds = 5000

    def deadline_ms(self) -> float:
        """Override this where the arguments ask for time beyond the timeout."""
        return self.timeout_ms


class WindowArgs(TimedArgs):
    window_id: int | None = None


class ElementArgs(WindowArgs):
    selector: str | None = None
    ref: int | None = None


class Done(Model):
    """Nothing to tell beside `ok`."""
