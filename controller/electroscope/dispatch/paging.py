"""Reading the journal a page at a time, for every tool that lists records."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast

from pydantic import Field

from electroscope.app.app import App
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.core.cap import REPLY_BYTES
from electroscope.core.model import Model
from electroscope.core.records import IpcRecord, Kind, Record, RequestRecord
from electroscope.core.text import size
from electroscope.dispatch.arguments import RevealArgs

_R = TypeVar("_R", bound=Record)

_PAGE_BYTES = REPLY_BYTES - 1500
_NO_FILTERS = {"since", "limit", "clear", "kinds", "reveal"}


class ListArgs(RevealArgs):
    since: int | None = Field(None, ge=0)
    """A cursor: read on from it, oldest first. Default: the newest."""
    window_id: int | None = None
    limit: int = Field(200, ge=0)
    clear: bool = False


class Page(Model):
    total: int
    """How many records match."""
    cursor: int
    """Pass it as `since` to read on."""
    dropped: int
    """Records of this kind, after `since`, that were lost to the journal's bounds."""
    hint: str | None = None


async def up_to_date(app: App, kinds: Collection[Kind]) -> None:
    """Have the journal hold all that has happened of these kinds."""
    await app.sync()
    if "console" in kinds:
        await app.complete_records()
        app.intake.commit()


def is_unfinished(record: Record) -> bool:
    """Whether its outcome is yet to be filled in."""
    if isinstance(record, RequestRecord):
        return record.duration_ms is None and not record.failed
    return isinstance(record, IpcRecord) and record.unanswered


async def read_page(
    call: Call,
    args: ListArgs,
    kinds: Collection[Kind],
    keep: Callable[[_R], bool],
    measure: Callable[[_R], int] = lambda record: size(record.to_json()),
) -> tuple[list[_R], dict[str, Any]]:
    """The matching records that fit a reply, and the fields of `Page` for them.

    `keep` applies the tool's own filters, and is asked only when a filter was given.
    """
    await up_to_date(call.app, kinds)
    journal, since = call.app.journal, args.since or 0
    matching = cast(list[_R], journal.read(kinds, since))
    if args.model_fields_set - _NO_FILTERS:
        matching = [r for r in matching if args.window_id in (None, r.window_id) and keep(r)]
    newest = args.since is None
    page: list[_R] = []
    unseen = call.app.blind_spots.list_hint(kinds, args.window_id)
    room = _PAGE_BYTES - size(unseen or "")
    for record in reversed(matching) if newest else matching:
        room -= measure(record) + 1
        if len(page) >= args.limit or (room < 0 and page):
            break
        page.append(record)
    if newest:
        page.reverse()
    left = len(matching) - len(page)
    fields: dict[str, Any] = {
        "total": len(matching),
        "cursor": journal.cursor,
        "dropped": journal.dropped(kinds, since),
    }
    if left and not newest:
        fields["cursor"] = page[-1].seq if page else since
        fields["dropped"] -= journal.dropped(kinds, fields["cursor"])
        fields["hint"] = f"{left} more follow: call again with since: {fields['cursor']}."
    elif left:
        fate = "were cleared unread" if args.clear else "are not shown: filter, or page from since: 0"
        fields["hint"] = f"{left} earlier ones {fate}."
    fields["hint"] = join_hints(fields.get("hint"), unseen)
    if args.clear:
        journal.remove(matching if newest else page)
        if newest:
            journal.forget_losses(kinds)
    return page, fields
