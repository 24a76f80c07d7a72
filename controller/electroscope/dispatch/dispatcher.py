"""The one road from every front end to a tool: validate, check needs, run to a deadline, cap, log."""

import contextlib
import difflib
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from pydantic import ValidationError

from electroscope.actions.performing import ActionCall
from electroscope.actions.tracker import ActionHistory
from electroscope.app.call import Call, Picture
from electroscope.app.circumstances import in_circumstances
from electroscope.app.deadline import guarded
from electroscope.app.session import Session
from electroscope.core.cap import REPLY_BYTES, shrink
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Args, Model
from electroscope.core.text import clean, dumps, shorten
from electroscope.dispatch.tool import Feature, Tool
from electroscope.electron.ground import Grounds

_log = logging.getLogger(__name__)

_UNLOGGED_ARGUMENTS = ("env", "headers", "body", "steps")
"""They may hold secrets. Each step of a batch has a line of its own."""


@dataclass
class Reply:
    data: dict[str, Any]
    """`{"ok": true, …}`, or the error object."""
    text: str
    """`data` as JSON."""
    result: Model | None = None
    error: ToolError | None = None
    pictures: list[Picture] = field(default_factory=list)


class Dispatcher:
    def __init__(self, features: Sequence[Feature], grounds: Grounds | None = None) -> None:
        self._tools = {tool.name: tool for feature in features for tool in feature.tools}
        states = [state for feature in features for state in feature.states]
        self.session = Session(grounds or Grounds(), [ActionHistory, *states])

    async def call(self, name: str, arguments: Any = None, *, cap: bool = True) -> Reply:
        """Run a tool. A failure is a reply too: only cancellation raises."""
        began = time.monotonic()
        calls: list[Call] = []
        door, result, error = self.session.door, None, None
        try:
            result = await self._run(name, {} if arguments is None else arguments, calls.append)
            reveal = getattr(calls[0].args, "reveal", False)
            result = door.result(result, "nothing" if reveal else calls[0].traits.masks)
            data = {"ok": True, **result.to_json()}
        except Exception as fault:
            if not isinstance(fault, ToolError):
                _log.exception("%s failed", name)
                hint = "This is a fault in Electroscope; its stderr has the traceback."
                fault = ToolError("ERROR", "internal", f"{type(fault).__name__}: {fault}", hint)
            result, error = None, door.error(in_circumstances(calls[0], fault) if calls else fault)
            data = error.to_json()
        self._write_log(name, _as_logged(arguments, calls[0] if calls else None), error, began)
        text = dumps(data)
        if cap and len(text.encode()) > REPLY_BYTES:
            data = self._capped(name, data, text)
            text = dumps(data)
        return Reply(data, text, result, error, calls[0].pictures if calls else [])

    async def close(self) -> None:
        await self.session.close()

    async def _run(self, name: str, arguments: Any, begun: Callable[[Call], None]) -> Model:
        tool = self._find(name)
        args = _validate(tool, arguments)
        # An action's own time begins with its turn; those before it have deadlines too.
        async with self.session.input_lock if tool.is_action else contextlib.nullcontext():
            call = (ActionCall if tool.is_action else Call)(
                self.session, tool.name, tool.traits, args, self.call
            )
            begun(call)
            if call.traits.types_text:
                call.keep_secret(call.traits.types_text)
            async with call.cleanup:
                await _check_needs(call)
                result: Model
                if isinstance(call, ActionCall):
                    result = await call.perform(lambda: tool.handler(call, args), tool.result)
                else:
                    result = await guarded(call, tool.handler(call, args))
        for argument in call.masked:
            self.session.door.learn(getattr(args, argument))
        for state in self.session.app.states.values() if self.session.app else ():
            state.call_succeeded(call, result)
        return result

    def _find(self, name: str) -> Tool:
        if name in self._tools:
            return self._tools[name]
        close = difflib.get_close_matches(name[:100], self._tools, 3)
        hint = f"Did you mean {' or '.join(close)}?" if close else "List the tools to see their names."
        raise ToolError("UNKNOWN_TOOL", "unknown_tool", f"There is no tool {shorten(name, 100)!r}.", hint)

    def _capped(self, name: str, data: dict[str, Any], text: str) -> dict[str, Any]:
        file = self.session.workspace.save_result(
            name if name in self._tools else "error", ".json", text.encode()
        )
        note = (
            "The whole reply is in `file`." if file else "No disk could take the whole reply: ask for less."
        )
        truncated = {"bytes": len(text.encode()), "file": file and str(file), "hint": f"Cut to fit. {note}"}
        return {**shrink(data, REPLY_BYTES - len(dumps(truncated).encode()) - 20), "truncated": truncated}

    def _write_log(self, name: str, arguments: Any, error: ToolError | None, began: float) -> None:
        if not self.session.app:
            return
        arguments = self.session.door.value(arguments)
        outcome = f"{error.code} {error.reason} {dumps(shorten(error.error, 500))}" if error else "ok"
        took = f"{(time.monotonic() - began) * 1000:.0f}ms"
        self.session.workspace.log(f"{shorten(name, 80)} {shorten(repr(arguments), 500)} -> {outcome} {took}")


def _as_logged(arguments: Any, call: Call | None) -> Any:
    """With no call, the arguments were refused, and there is no telling what a text in them was for."""
    if not isinstance(arguments, dict):
        return "…"
    hidden = (
        _UNLOGGED_ARGUMENTS if call else [k for k, v in arguments.items() if not isinstance(v, int | float)]
    )
    return {k: "…" if k in hidden else v for k, v in arguments.items()} | (call.masked if call else {})


def _validate(tool: Tool, arguments: Any) -> Args:
    try:
        return tool.args.model_validate(clean(arguments), by_name=False)
    except RecursionError:
        raise bad_argument("The arguments are nested too deeply.", "Flatten them.") from None
    except ValidationError as invalid:
        problems = invalid.errors()
    said = "; ".join(
        f"{'.'.join(map(str, problem['loc'])) or 'arguments'}: "
        + ("unknown argument" if problem["type"] == "extra_forbidden" else problem["msg"])
        for problem in problems[:10]
    )
    extra = next((problem["loc"] for problem in problems if problem["type"] == "extra_forbidden"), ())
    taker, model = _holder(tool, extra)
    valid = ", ".join(f.alias or name for name, f in model.model_fields.items()) or "no arguments"
    takes = f"{taker} takes {valid}."
    if extra:
        raise bad_argument(f"{said}. {takes}", f"Use only these: {valid}.", "unknown_argument")
    raise bad_argument(f"{said}.", takes)


def _holder(tool: Tool, place: tuple[int | str, ...]) -> tuple[str, type[Args]]:
    """What an unknown argument was given to: the tool, or an object among its arguments."""
    taker, model = tool.name, tool.args
    for key in place[:-1]:
        kinds = [f.annotation for name, f in model.model_fields.items() if (f.alias or name) == key]
        for kind in kinds:
            kinds += get_args(kind)
            if isinstance(kind, type) and issubclass(kind, Args):
                taker, model = f"An object in {key}", kind
    return taker, model


async def _check_needs(call: Call) -> None:
    if call.traits.needs == "nothing":
        return
    app = call.app
    if call.traits.needs == "journal":
        return
    if not await app.intake.until(lambda: not app.restarting, call.seconds):
        hint = "Call again with a longer timeoutMs, or read console_logs for what holds it up."
        raise ToolError(
            "TIMEOUT",
            "app_restarting",
            "Electron is starting, or its dev command has not started it again yet.",
            hint,
        )
    if app.ended:
        raise app.ended
    call.watch(app.watchers)
