"""IPC."""

from typing import Any

from electroscope.app.call import Call
from electroscope.core.records import IpcRecord
from electroscope.core.text import size
from electroscope.dispatch.arguments import RevealArgs, WindowArgs
from electroscope.dispatch.paging import ListArgs, Page, read_page
from electroscope.dispatch.tool import tool
from electroscope.features.dialogs.answering import Dialogs
from electroscope.features.ipc.capture import IpcCapture
from electroscope.features.ipc.protocol import Invoked, invoke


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
