"""How a tool is declared. Every front end, and the reference, is made from these declarations."""

import inspect
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from pydantic import Field, field_validator

from electroscope.actions.effects import ActionResult
from electroscope.app.call import Call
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
    """Declare `async def name(call: Call, args: SomeArgs) -> SomeResult`. A model reads its docstring.

    `needs`: `app` is a running one; `journal` is one that runs or has run. `core` puts it in the short list.
    `runs_code`: it runs the caller's JavaScript, which must not leave the page stuck.
    A result that is an `ActionResult` makes it an action: it waits its turn, and gets a record and `effects`.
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

    @field_validator("timeout_ms")
    @classmethod
    def _zero_is_the_default(cls, given: int) -> int:
        """To Playwright it means no limit, which no call has."""
        return given or int(cls.model_fields["timeout_ms"].default)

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
