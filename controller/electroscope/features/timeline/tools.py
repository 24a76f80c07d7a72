"""Timeline."""

from pydantic import SerializeAsAny

from electroscope.app.call import Call
from electroscope.core.journal import ALL_KINDS
from electroscope.core.records import Kind, Record
from electroscope.dispatch.arguments import RevealArgs
from electroscope.dispatch.paging import ListArgs, Page, read_page
from electroscope.dispatch.tool import tool


class TimelineArgs(ListArgs, RevealArgs):
    kinds: list[Kind] | None = None


class Timeline(Page):
    events: list[SerializeAsAny[Record]]
    """Each has the fields of its kind."""


@tool(needs="journal", core=True, read_only=True)
async def timeline(call: Call, args: TimelineArgs) -> Timeline:
    """Actions, console lines, requests, IPC, window events and dialogs of all processes in one order."""
    events: list[Record]
    events, page = await read_page(call, args, args.kinds or ALL_KINDS, lambda _record: True)
    return Timeline(events=events, **page)
