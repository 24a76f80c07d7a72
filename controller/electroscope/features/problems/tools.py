"""Problems."""

import functools
from collections import Counter
from collections.abc import Callable

from pydantic import Field

from electroscope.app.app import App
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.app.state import FeatureState
from electroscope.core import builds
from electroscope.core.journal import ALL_KINDS
from electroscope.core.model import Model
from electroscope.core.records import Record
from electroscope.core.text import size
from electroscope.dispatch.arguments import RevealArgs
from electroscope.dispatch.paging import is_unfinished, up_to_date
from electroscope.dispatch.tool import tool
from electroscope.features.problems.folding import Problem, fold, summary

_REPLY_BYTES = 1900
_TEXT_CHARS = 200
_PLACE_CHARS = 150
_CURSORS_KEPT = 20
_MORE = 'For all of them, call console_logs with type: "error", network_requests or ipc_messages.'


class ProblemsArgs(RevealArgs):
    since: int = Field(0, ge=0)
    """A cursor."""


class Problems(Model):
    summary: str
    problems: list[Problem]
    omitted: int | None = None
    """Problems that there was no room for."""
    cursor: int
    """Pass it as `since` for what is new."""
    hint: str | None = None


class Unfinished(FeatureState):
    """The requests and calls that were under way at each cursor given out. They may fail after it."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._at: dict[int, list[Record]] = {}

    def read(self, since: int) -> list[Record]:
        records = [*self._at.get(since, ()), *self.app.journal.read(since=since)]
        self._at[self.app.journal.cursor] = [record for record in records if is_unfinished(record)]
        if len(self._at) > _CURSORS_KEPT:
            del self._at[min(self._at)]
        return records


@tool(needs="journal", core=True, read_only=True)
async def problems(call: Call, args: ProblemsArgs) -> Problems:
    """What is wrong, worst first, repeats folded: failed builds, crashes, errors, failed requests and IPC.
    Start here."""
    app = call.app
    await up_to_date(app, ALL_KINDS)
    found = fold(app.state(Unfinished).read(args.since))
    lost = app.journal.dropped(since=args.since)
    has_build = any(problem.kind == "build" for problem in found)
    hint = join_hints(
        None if has_build else builds.warning(app.journal.read(["window"])),
        f"{lost} records were lost to the journal's bounds, so counts may be low." if lost else None,
        app.blind_spots.list_hint(ALL_KINDS, None),
    )
    reply = Problems(summary=summary(found), problems=[], cursor=app.journal.cursor, hint=hint)
    # The door would not know a secret that has been cut in two.
    shown = functools.partial(call.session.door.result, masking="nothing" if args.reveal else "all")
    reply.problems = _fitting(found, _REPLY_BYTES - size(reply.to_json()) - len(_MORE), shown)
    if omitted := len(found) - len(reply.problems):
        reply.omitted, reply.hint = omitted, join_hints(_MORE, hint)
    return reply


def _fitting(found: list[Problem], room: int, shown: Callable[[Problem], Problem]) -> list[Problem]:
    """The first of each kind gets room before the second of any."""
    seen: Counter[object] = Counter()
    turns = []
    for index, problem in enumerate(found):
        seen[problem.kind] += 1
        turns.append((bool(problem.earlier_run), seen[problem.kind], index))
    kept: dict[int, Problem] = {}
    for *_, index in sorted(turns):
        problem = shown(found[index])
        problem.text = _without_middle(" ".join(problem.text.split()), _TEXT_CHARS)
        problem.location = problem.location and _without_middle(problem.location, _PLACE_CHARS)
        room -= size(problem.to_json()) + 1
        if room < 0 and kept:
            break
        kept[index] = problem
    return [kept[index] for index in sorted(kept)]


def _without_middle(text: str, limit: int) -> str:
    """A build tool's message ends with what is wrong, and a path with its file."""
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-(limit // 2) + 1 :]}"
