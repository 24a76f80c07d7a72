"""Logpoints."""

import re
from pathlib import PureWindowsPath
from typing import Literal

from pydantic import Field

from electroscope.app.call import Call
from electroscope.core.errors import bad_argument
from electroscope.core.model import Args, Model
from electroscope.core.records import Source
from electroscope.dispatch.tool import tool
from electroscope.features.logpoints.points import Logpoints, Point
from electroscope.features.logpoints.protocol import Wanted

_BINDING_SECONDS = 30
_MOST = 20
_PLACES = 5
_WITH_LINE = re.compile(r"(.+?)(?::(\d+))?(?::\d+)?")


class LogpointArgs(Args):
    file: str | None = None
    """End of a source path"""
    line: int | None = Field(None, ge=1)
    text: str | None = None
    """Part of the statement"""
    expression: str | None = None
    condition: str | None = None
    max_hits: int = Field(20, ge=1, le=1000)
    clear: bool = False

    def deadline_ms(self) -> float:
        return (_BINDING_SECONDS + 5) * 1000


class Binding(Model):
    location: str
    source: Source


class Logpoint(Model):
    file: str
    line: int | None = None
    text: str | None = None
    expression: str | None = None
    condition: str | None = None
    state: Literal["bound", "pending", "spent"]
    bound: list[Binding]
    """Where it has bound: the first statement at or after the line."""
    hits: int
    why: str | None = None
    """Why it is pending or spent."""


class LogpointList(Model):
    summary: str
    logpoints: list[Logpoint]


@tool(needs="journal", core=True)
async def logpoint(call: Call, args: LogpointArgs) -> LogpointList:
    """Log an expression (default: locals and stack) each time a source line runs, in any process, with no
    edit. Hits come in effects.hits and timeline. Outlives restarts."""
    state = call.app.state(Logpoints)
    named = _WITH_LINE.fullmatch((args.file or "").strip())
    file, line = (named[1], args.line or int(named[2] or 0) or None) if named else (None, args.line)
    text = (args.text or "").strip() or None
    is_complete = file and (line or text)
    if not (args.clear or is_complete) and (file or line or text or args.expression or args.condition):
        hint = 'Such as {"file": "src/cart.ts", "line": 12}. With no arguments, it lists them.'
        raise bad_argument("A logpoint needs file, and line or text.", hint)

    def is_meant(old: Wanted) -> bool:
        return file in (None, old.file) and line in (None, old.line) and text in (None, old.text)

    kept = {
        n: point for n, point in state.points.items() if not (is_meant(point.wanted) and (file or args.clear))
    }
    removed = len(state.points) - len(kept)
    new = None
    if file and not args.clear:
        if sum(bool(point.wanted.hits_left) for point in kept.values()) >= _MOST:
            raise bad_argument(f"There are {_MOST} logpoints already.", "Take some away with clear: true.")
        code = {"expression": args.expression or None, "condition": args.condition or None}
        new = Wanted(id=next(state.ids), file=file, line=line, text=text, hits_left=args.max_hits, **code)
        kept[new.id] = Point(new)
    state.points = kept
    unseen = ""
    if not await state.publish(_BINDING_SECONDS):
        unseen = " A process is busy, and binds it when it is free."
    elif not call.session.running:
        unseen = " The app is not running: call restart_app."
    elif not call.app.has_agent:
        unseen = " Only windows are searched, as no agent runs in main."
    rows = {number: _row(point, unseen) for number, point in kept.items()}
    summary = f"Cleared {removed}; {len(rows)} left." if args.clear else f"{len(rows)} set."
    return LogpointList(summary=_summary(rows[new.id]) if new else summary, logpoints=list(rows.values()))


def _row(point: Point, unseen: str) -> Logpoint:
    places = [
        Binding(location=f"{file}:{line}", source=source) for (file, source), line in point.places.items()
    ]
    row = Logpoint(**dict(point.wanted), state="bound", bound=places[:_PLACES], hits=point.hits)
    if point.overrun:
        row.state, row.why = "spent", "Its line runs so often that testing the condition held the app up."
    elif not point.wanted.hits_left:
        row.state, row.why = "spent", "It has reached maxHits. Set it again for more."
    elif not places:
        problems = [f"{file} has loaded, but {why}." for file, why in point.problems.items()][:2]
        absent = (
            f"No script from {point.wanted.file} has loaded. It binds when one does. If it is in a bundle "
            "with no source map, build with one, or give the bundle as `file` with the same `text`. If a "
            "pop-out window or an iframe ran it too and has closed, V8 hides it until you reload."
        )
        row.state, row.why = "pending", (" ".join(problems) or absent) + unseen
    return row


def _summary(row: Logpoint) -> str:
    places = ", ".join(f"{PureWindowsPath(one.location).name} in {one.source}" for one in row.bound)
    return f"Bound at {places}." if places else f"Not bound yet. {row.why}"
