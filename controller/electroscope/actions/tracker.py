"""Tracks one action: waits for the work that it set off, and gathers its effects."""

import asyncio
import contextlib
import functools
import time
from collections import deque
from typing import TypeVar

from electroscope.actions import protocol
from electroscope.actions.attribution import Fetch, Observations, Span, habits, own_records
from electroscope.actions.effects import Effects, WindowEffect, summarize
from electroscope.app.app import App
from electroscope.app.blind_spots import EFFECTS, join_hints
from electroscope.app.call import Call
from electroscope.app.intake import now
from electroscope.app.state import FeatureState
from electroscope.core import builds
from electroscope.core.errors import ToolError
from electroscope.core.records import (
    ConsoleRecord,
    DialogRecord,
    IpcRecord,
    Record,
    RequestRecord,
    WindowRecord,
)
from electroscope.core.wire import MainRequest

_R = TypeVar("_R")
_Answers = tuple[protocol.PagesSight, protocol.MainSight | None]
LIMIT_SECONDS = 2.0
"""The longest that an action waits for its work."""

# The agents answer as soon as the work is done, and by then at the latest, so that a dialog is noticed.
_LOOK_MS = 50
_LINGER_SECONDS = 0.05
_EARLY_MS = 20
_HABIT_RECORDS = 2000
_HABIT_MS = 60_000
_OPEN_ENDED = ("websocket", "eventsource", "media", "download", "ping")


class ActionHistory(FeatureState):
    """What earlier actions leave to the next."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.last_id = 0
        self.dialog: DialogRecord | None = None
        """The dialog that the last action stopped at. What follows the answer is still its work."""
        self.ending: asyncio.Task[None] | None = None
        self.pressed = False
        """Whether a mouse button has gone down since the last action began."""
        self.claimed: deque[int] = deque(maxlen=_HABIT_RECORDS)
        """The `seq` of records that were put down to an action."""
        app.intake.on(protocol.ButtonPressed, lambda _event: setattr(self, "pressed", True))


class EffectTracker:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.app = app = call.app
        self.waits = True
        self._begun = False
        self._history = history = app.state(ActionHistory)
        self._answered = history.dialog if history.dialog and history.dialog.state == "open" else None
        history.last_id += not (self._answered and call.traits.answers_dialog)
        history.pressed = False
        if history.ending:
            history.ending.cancel()
        self._began = now()
        self._cursor = app.journal.cursor
        loading: set[int | None] = {w.id for w in app.windows.open.values() if w.stage != "load"}
        self._observed = Observations(history.last_id, self._began - 1, loading)
        self._page: set[str] = set()
        self._doubted: set[str] = set()
        self._undecided = False
        self._windows: list[WindowEffect] = []
        self._files: list[str] = []
        self._pending: list[str] = []
        self._unawaited: list[str] = []
        self._activity = self._documents = 0
        self._habits = functools.cache(self._find_habits)
        self._ahead: asyncio.Task[_Answers] | None = None

    async def begin(self) -> None:
        self._documents = self.app.windows.documents
        # A page that a dialog holds cannot answer.
        held = any(w.blocked and w.blocked.reason == "dialog_open" for w in self.app.windows.open.values())
        wait = not held and not hasattr(self.call.args, "selector")
        in_pages = protocol.begin_in_pages(self._observed.id, self.call.traits.input, wait)
        known = set(self.app.windows.open)
        in_main = self._main(protocol.begin_in_main(self._observed.id))
        _, living = await asyncio.gather(self.app.relay(in_pages), in_main)
        self._observed.gone = known.difference(known if living is None else living)
        self._begun = True

    async def catch_up(self) -> None:
        """Before any input: begin again if the wait for the element has brought a new document."""
        if self._ahead:
            # That input has missed, so no change was its own. Whose code ran is told only once.
            for _, window_id, sight in self._sights((await self._answers(0))[0]):
                self._take_causes(sight, window_id)
        if self._documents != self.app.windows.documents:
            self._observed.since = now()
            await self.begin()

    def look_ahead(self) -> None:
        """The last input has been sent: take the first look along with the question whether it landed."""
        self._ahead = self.app.intake.spawn(self._ask(_LOOK_MS))

    def will_read_styles(self) -> None:
        """For a tool that asks DevTools about CSS once the app has settled."""
        self._observed.styles_read = min(self._observed.styles_read, now())

    @property
    def acted(self) -> bool:
        """False where it is certain that the app has had no input yet."""
        return self._begun and (self._history.pressed or self.call.traits.input != "press")

    def end(self) -> None:
        records = self._records()
        self._history.claimed.extend(record.seq for record in records)
        self._history.dialog = _open_dialog(records)
        if not self._history.dialog:
            self._history.ending = self.app.intake.spawn(self._end_soon())

    async def _end_soon(self) -> None:
        # The next action's beginning ends this watch too, which saves a run of actions a round trip each.
        await asyncio.sleep(_LINGER_SECONDS)
        await asyncio.gather(self.app.relay(protocol.end()), self._main(protocol.end()))

    async def settle(self) -> None:
        """Return once the action's work is done, or at the limit. A page that hangs keeps it waiting."""
        limit = min(time.monotonic() + LIMIT_SECONDS * self.waits, self.call.deadline)
        unfinished: list[Record] = []
        while True:
            ms = max(min(_LOOK_MS, (limit - time.monotonic()) * 1000), 0)
            stuck, moved = await self._look(ms)
            records = self._records()
            # What follows an answer has to be looked at as well.
            moved = moved or bool(unfinished)
            unfinished = [record for record in records if _under_way(record)]
            self._pending += [_name(record) for record in unfinished]
            if self._has_left(records) or _open_dialog(records):
                self._pending, self._unawaited = [], []
                break
            done = not (stuck or moved or self._pending)
            if (done and not self._hangs_on_a_doubt()) or (time.monotonic() >= limit and not stuck):
                break
            if done:
                await asyncio.sleep(ms / 1000)
            if unfinished:
                await self.app.intake.until(functools.partial(_any_done, unfinished), ms / 4000)
        if any(isinstance(record, ConsoleRecord) for record in records):
            # For their source-mapped locations.
            await self.app.complete_records()

    async def wind_up(self, ending: ToolError) -> None:
        """Gather what is left to see of an action that a dialog, a closed window or an exit has cut short."""
        self._pending, self._unawaited, self._ahead = [], [], None
        await self.app.sync()
        if ending.reason == "window_closed":
            # The app may be about to quit, or to open the next window.
            with contextlib.suppress(ToolError, TimeoutError):
                await asyncio.wait_for(self.settle(), LIMIT_SECONDS)
            if self.app.process.hello and not self.app.has_agent:
                await self.app.intake.until(lambda: self.app.ended or self.app.restarting, LIMIT_SECONDS)
                self._pending = []

    def effects(self) -> Effects:
        # What the page has no name for is mostly a request, which the journal names.
        pending = [name for name in self._pending if name] or ["work in the page"] * bool(self._pending)
        effects = self._summary(self._page | self._doubted, pending)
        if not effects.changed and not effects.pending:
            effects.pending = self._unawaited or None
        if not effects.changed and not self.app.process.hello:
            effects.hint = "No agent runs in the main process, so IPC and what main did were not seen."
        failed_build = builds.warning(self.app.journal.read(["window"]))
        effects.hint = join_hints(effects.hint, self.app.blind_spots.hint(EFFECTS), failed_build)
        return effects

    def _summary(self, page: set[str], pending: list[str]) -> Effects:
        return summarize(
            self._records(), page=list(page), windows=self._windows, files=self._files, pending=pending
        )

    def _hangs_on_a_doubt(self) -> bool:
        """Whether `changed` rests only on nodes that may turn out to change by themselves."""
        return self._undecided and not self._summary(self._page, []).changed

    @property
    def _target(self) -> str | None:
        return self.call.used_window.target_id if self.call.used_window else None

    async def _ask(self, ms: float) -> _Answers:
        in_pages = protocol.look_at_pages(self._observed.id, ms, self._target)
        return await asyncio.gather(self.app.relay(in_pages), self._look_at_main(0, 0))

    async def _answers(self, ms: float) -> _Answers:
        ahead, self._ahead = self._ahead, None
        return await (ahead or self._ask(ms))

    def _sights(self, seen: protocol.PagesSight) -> list[tuple[bool, int, protocol.FrameSight]]:
        """Each with whether it is of a top frame, and with its window."""
        ids = {other.target_id: other.id for other in self.app.windows.open.values()}
        known = [(one, ids[one.target_id]) for one in seen.frames if one.target_id in ids]
        return [(one.top, window, sight) for one, window in known if (sight := self._read(one, window))]

    async def _look(self, ms: float) -> tuple[bool, bool]:
        """Ask every frame and main. Returns whether the page is stuck, and whether to look again."""
        target, (seen, main) = self._target, await self._answers(ms)
        ids = {other.target_id: other.id for other in self.app.windows.open.values()}
        self._pending = [f"window {ids[one]} is navigating" for one in seen.leaving if one in ids]
        self._unawaited, self._doubted, self._undecided = [], set(), False
        sights = self._sights(seen)
        frames = [sight for *_, sight in sights]
        # An action may have waited long for its element. Main hears of a key just before the page.
        reached = min((min(frame.reached, now()) for frame in frames if frame.reached), default=0)
        self._observed.since = max(self._observed.since, reached - _EARLY_MS)
        for _, window_id, sight in sights:
            self._take(sight, window_id)
        # A page's commands are also held back while it navigates.
        busy = [one for one in seen.frames if one.target_id == target and one.sight is None]
        stuck = target not in seen.leaving and any(one.top for one in busy)
        if busy and not any(one.top for one in busy):
            self._pending.append("a frame is busy")
        sent = sum(frame.sent for frame in frames)
        if main and (sent or main.pending or any(frame.waited for frame in frames)):
            main = await self._look_at_main(0 if self._pending else ms, sent)
        # Work that one document has waited for may have changed another, which had answered by then.
        crossed = len(frames) > 1 and any(frame.waited for frame in frames)
        if not main:
            return stuck, crossed
        self._pending += main.pending
        self._pending += [
            f"a message to window {window_id}"
            for top, window_id, sight in sights
            if top and sight.heard < main.told.get(window_id, 0)
        ]
        if main.created and not main.pending:
            await self.app.sync()
        moved, self._activity = main.activity != self._activity, main.activity
        return stuck, moved or crossed

    async def _look_at_main(self, ms: float, sent: int) -> protocol.MainSight | None:
        if main := await self._main(protocol.look_at_main(ms, sent)):
            self._page.update(main.changes)
            self._files = main.files
            self._windows = main.windows
            self._observed.spans += [Span(None, *span) for span in main.spans]
            self._observed.created = main.created
        return main

    def _read(self, answer: protocol.FrameAnswer, window_id: int) -> protocol.FrameSight | None:
        """One page that garbles its answer costs only what that page would have told."""
        if answer.sight is not None:
            try:
                return protocol.look_at_frame(self._observed.id, 0).read({"result": answer.sight})
            except ToolError:
                self.app.blind_spots.add(
                    "effects", "The page's scripts have garbled what it reports.", window_id
                )
        return None

    def _take(self, frame: protocol.FrameSight, window_id: int) -> None:
        self._page.update(kind for kind, t in frame.changes if t >= self._observed.since)
        doubted = {kind for kind, t in frame.doubted if t >= self._observed.since}
        self._doubted |= doubted
        self._undecided |= bool(doubted) and frame.undecided
        self._pending += frame.pending
        self._unawaited += [f"timer of {delay:.0f} ms" for delay in frame.later]
        self._unawaited += ["a repeating timer"] * frame.repeats
        self._take_causes(frame, window_id)

    def _take_causes(self, frame: protocol.FrameSight, window_id: int) -> None:
        self._observed.spans += [Span(window_id, *span) for span in frame.spans]
        self._observed.fetches += [Fetch(window_id, *fetch) for fetch in frame.requests]

    async def _main(self, request: MainRequest[_R]) -> _R | None:
        if self.app.process.hello and not self.app.blind_spots.in_main("effects"):
            return await self.app.main(request)
        return None

    def _records(self) -> list[Record]:
        self.app.intake.commit()
        records = own_records(self.app.journal.read(since=self._cursor), self._observed, self._habits)
        return [self._answered, *records] if self._answered and self._answered.state != "open" else records

    def _find_habits(self) -> set[str]:
        claimed = set(self._history.claimed)
        earlier = self.app.journal.read(since=max(self._cursor - _HABIT_RECORDS, 0))
        return habits(r for r in earlier if 0 < self._began - r.t < _HABIT_MS and r.seq not in claimed)

    def _has_left(self, records: list[Record]) -> bool:
        """Whether the action's window has a new document."""
        window = self.call.used_window
        return (
            window is not None
            and window.stage != "load"
            and any(
                isinstance(record, WindowRecord)
                and record.event == "navigated"
                and record.window_id == window.id
                for record in records
            )
        )


def _open_dialog(records: list[Record]) -> DialogRecord | None:
    return next((r for r in records if isinstance(r, DialogRecord) and r.state == "open"), None)


def _under_way(record: Record) -> bool:
    if isinstance(record, RequestRecord):
        # A body may never be read. A page that reads it says so itself.
        answered = record.status is not None and record.resource_type not in ("script", "xhr")
        over = answered or record.error is not None or record.duration_ms is not None
        return not over and record.resource_type not in _OPEN_ENDED
    return isinstance(record, IpcRecord) and record.unanswered


def _any_done(records: list[Record]) -> bool:
    return not all(map(_under_way, records))


def _name(record: Record) -> str:
    if isinstance(record, RequestRecord):
        return f"{record.method} {record.url}"
    assert isinstance(record, IpcRecord)
    return f"{record.type} {record.channel}"
