"""IPC."""

from typing import Any

from pydantic import Field, field_serializer, model_validator

from electroscope.app.call import Call
from electroscope.core.door import Door
from electroscope.core.errors import bad_argument
from electroscope.core.model import Args, Model
from electroscope.core.records import IpcRecord
from electroscope.core.text import dumps, shorten, size
from electroscope.dispatch.arguments import Milliseconds, RevealArgs, WindowArgs
from electroscope.dispatch.paging import ListArgs, Page, read_page
from electroscope.dispatch.tool import tool
from electroscope.features.dialogs.answering import Dialogs
from electroscope.features.ipc.capture import IpcCapture
from electroscope.features.ipc.mocks import IpcMocks
from electroscope.features.ipc.protocol import Invoked, IpcRule, invoke

_VALUE_CHARS = 200


class MessagesArgs(ListArgs, RevealArgs):
    channel: str | None = None
    """Text that its name contains."""


class IpcMessage(IpcRecord):
    kind: str  # type: ignore[assignment]
    """The same as `type`."""


class IpcMessages(Page):
    messages: list[IpcMessage]


class InvokeArgs(WindowArgs):
    channel: str
    args: list[Any] | None = None


@tool(needs="journal", read_only=True)
async def ipc_messages(call: Call, args: MessagesArgs) -> IpcMessages:
    """IPC between main, windows and utilities: arguments, result or error, duration."""

    def keep(message: IpcRecord) -> bool:
        return (args.channel or "") in message.channel

    messages, page = await read_page(call, args, ["ipc"], keep, lambda m: size(m.to_json()) + len(m.type))
    if not messages and (blind := call.app.state(IpcCapture).blind):
        raise blind
    rows = [IpcMessage.model_construct(**{**vars(message), "kind": message.type}) for message in messages]
    return IpcMessages(messages=rows, **page)


@tool()
async def ipc_invoke(call: Call, args: InvokeArgs) -> Invoked:
    """Call an ipcMain.handle handler as a window would."""
    if blind := call.app.state(IpcCapture).blind:
        raise blind
    has_window = args.window_id is not None or call.app.windows.current()
    sender = (await call.window(usable=False)).id if has_window else None
    request = invoke(sender, args.channel, args.args or [])
    return await call.app.state(Dialogs).unless_asked(call.app.main(request))


class IpcMockArgs(Args):
    channel: str | None = None
    value: Any = None
    error: str | None = None
    delay_ms: Milliseconds | None = None
    times: int | None = Field(None, ge=1)
    clear: bool = False

    @model_validator(mode="before")
    @classmethod
    def _null_is_a_value(cls, given: Any) -> Any:
        """Where the rule would otherwise do nothing. Elsewhere null means absent, as in every tool."""
        if not isinstance(given, dict) or given.get("value", 0) is not None:
            return given
        others = {name for name, value in given.items() if value is not None and value is not False}
        return {**given, "value": "null"} if others - {"times"} == {"channel"} else given

    @field_serializer("value")
    def _null_stays(self, value: Any) -> Any:
        """An exported test repeats the call from this."""
        return "null" if value is None else value


class IpcRules(Model):
    rules: list[IpcRule]
    """Those in force, in the order that they are tried: newest first."""
    hint: str | None = None


@tool()
async def ipc_mock(call: Call, args: IpcMockArgs) -> IpcRules:
    """Answer, fail or delay an IPC channel, with or without a handler. No arguments: list the rules."""
    app, mocks = call.app, call.app.state(IpcMocks)
    if blind := app.state(IpcCapture).blind:
        raise blind
    await app.sync()
    rule = _rule_of(args, mocks.next_id)
    cleared = mocks.clear(args.channel) if args.clear else []
    if rule:
        mocks.add(rule)
    hint = None
    if (rule or args.clear) and not await mocks.publish(cleared):
        hint = "Main is busy, and takes the rules when it is free."
    elif rule and app.blind_spots.in_main("ipc.handlers"):
        hint = "The rule does not reach a handler that was registered before attach_app."
    return IpcRules(rules=[_shown(one, call.session.door) for one in mocks.rules], hint=hint)


def _rule_of(args: IpcMockArgs, rule_id: int) -> IpcRule | None:
    has_value = "value" in args.model_fields_set
    if not (has_value or args.error is not None or args.delay_ms is not None):
        if (args.channel or args.times) and not args.clear:
            raise bad_argument("The rule does nothing.", "Give value, error or delayMs; or clear.")
        return None
    if not args.channel:
        raise bad_argument("A rule needs channel.", "Give its exact name, as ipc_messages shows it.")
    if has_value and args.error is not None:
        raise bad_argument("A rule cannot both answer and fail.", "Leave out value, or error.")
    given = {name: value for name, value in args if name != "clear"}
    return IpcRule(id=rule_id, answers=has_value or args.error is not None, **given)


def _shown(rule: IpcRule, door: Door) -> IpcRule:
    if size(rule.value) <= _VALUE_CHARS:
        return rule
    # Masked before it is cut: the door would not know half of a secret.
    return rule.model_copy(update={"value": shorten(dumps(door.value(rule.value)), _VALUE_CHARS)})
