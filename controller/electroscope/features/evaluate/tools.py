"""Running JavaScript."""

from typing import Any

from electroscope.app.call import Call
from electroscope.app.protocol import Evaluated, evaluate
from electroscope.core.model import Model
from electroscope.dispatch.arguments import Milliseconds, TimedArgs
from electroscope.dispatch.tool import tool
from electroscope.features.dialogs.answering import Dialogs


class EvalArgs(TimedArgs):
    js: str
    """An async function's body: `return` gives the value."""
    arg: Any = None
    """Any JSON; the local `arg`."""
    timeout_ms: Milliseconds = 30_000


class RendererEvalArgs(EvalArgs):
    window_id: int | None = None


class Value(Model):
    value: Any
    hint: str | None = None


def _value(args: EvalArgs, answer: Evaluated) -> Value:
    hint = None if "return" in args.js else "js has no `return`, so it gives no value."
    return Value(value=answer.value, hint=hint)


@tool(core=True, stuck_script="interrupt", masks="nothing")
async def eval_renderer(call: Call, args: RendererEvalArgs) -> Value:
    """Run JavaScript in the page, whatever its CSP. Example: `return document.title`."""
    window = await call.window()
    return _value(args, await call.app.state(Dialogs).unless_asked(window.evaluate(args.js, args.arg)))


@tool(core=True, masks="nothing")
async def eval_main(call: Call, args: EvalArgs) -> Value:
    """Run JavaScript in the main process, with `electron` and `require`. Example:
    `return electron.app.getName()`."""
    request = evaluate(args.js, args.arg, round(call.remaining_ms))
    return _value(args, await call.app.state(Dialogs).unless_asked(call.app.main(request)))
