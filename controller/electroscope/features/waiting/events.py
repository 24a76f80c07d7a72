"""Waiting for a record of the journal."""

from pydantic import Field, SerializeAsAny

from electroscope.app.app import App
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.core.journal import ALL_KINDS
from electroscope.core.model import Model
from electroscope.core.records import Kind, Record
from electroscope.core.text import dumps
from electroscope.dispatch.arguments import RevealArgs, TimedArgs
from electroscope.dispatch.paging import is_unfinished, up_to_date
from electroscope.dispatch.tool import tool

_NOT_SAID = {"seq", "t", "kind", "id", "window_id", "duration_ms", "location", "stack"}


class EventArgs(TimedArgs, RevealArgs):
    kinds: list[Kind] | None = None
    match: str | None = None
    """Text to contain."""
    since: int | None = Field(None, ge=0)
    """A cursor. Default: the last action's start."""


class Awaited(Model):
    event: SerializeAsAny[Record]
    """As in the timeline."""
    cursor: int
    """Pass it as `since` to wait for the next."""


def _says(record: Record) -> str:
    values = record.model_dump(mode="json", exclude=_NOT_SAID).values()
    return " ".join(value if isinstance(value, str) else dumps(value) for value in values).casefold()


def _last_step(app: App) -> int:
    """The cursor of the last action, or of restart_app if that came after it."""
    for record in reversed(app.journal.read(["action", "window"])):
        if record.kind == "action" or (getattr(record, "detail", "") == "stopped" and not app.ended):
            return record.seq
    return 0


@tool(needs="journal", read_only=True)
async def wait_for_event(call: Call, args: EventArgs) -> Awaited:
    """Wait for a timeline event: a line, request, IPC message, window or dialog."""
    app, kinds, text = call.app, args.kinds or ALL_KINDS, (args.match or "").casefold()
    await app.sync()
    since = args.since if args.since is not None else _last_step(app)
    waiting, read = list[Record](), since
    found: Record | None = None

    def look() -> object:
        nonlocal waiting, read, found
        records = [*waiting, *app.journal.read(kinds, read)]
        found = next((record for record in records if not text or text in _says(record)), None)
        # An answer that is filled in later may be what has the text.
        waiting, read = [r for r in records if is_unfinished(r)], max(app.journal.cursor, since)
        return found or app.ended

    call.cleanup.callback(app.journal.observe(lambda _record: app.intake.notify()))
    await app.intake.until(look, call.remaining_ms / 1000)
    if not found:
        app.intake.commit()
        look()
    if found:
        await up_to_date(app, [found.kind])
        return Awaited(event=found, cursor=found.seq)
    if app.ended:
        raise app.ended
    others, lost = len(app.journal.read(kinds, since)), app.journal.dropped(kinds, since)
    error = f"No such event came in {args.timeout_ms} ms. {others} others did, after cursor {since}."
    hint = join_hints(
        f"See them in timeline with since: {since}, or raise timeoutMs.",
        f"{lost} more were lost to the journal's bounds." if lost else None,
        app.blind_spots.list_hint(kinds, None),
    )
    raise ToolError("TIMEOUT", "no_event", error, hint or "")
