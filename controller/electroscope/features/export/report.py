"""The session as one HTML file. The app's text goes in as JSON, and the page shows it as text."""

import asyncio
import base64
import contextlib
import hashlib
import platform
from collections.abc import Iterator
from string import Template
from typing import Any, NamedTuple

from PIL import Image

from electroscope.app.app import App
from electroscope.app.intake import now
from electroscope.core.door import Door
from electroscope.core.errors import ToolError
from electroscope.core.journal import ALL_KINDS
from electroscope.core.model import Model
from electroscope.core.records import ActionRecord, RequestRecord
from electroscope.core.text import dumps, shorten
from electroscope.dispatch.paging import up_to_date
from electroscope.electron.scripts import INJECT
from electroscope.features.export.notebook import Notebook
from electroscope.features.export.story import Album, Json, problems_of, steps_of
from electroscope.features.network.capture import NetworkCapture
from electroscope.features.network.exchange import Exchange
from electroscope.features.recording.recorder import Recorder
from electroscope.features.screenshots.pictures import capture

SIGNATURE = '<meta name="generator" content="Electroscope">'

_BODY_CHARS = 4000
_FRAMES = 100
_SCREENSHOTS = 40
_CAPTURE_SECONDS = 2


class Report(NamedTuple):
    parts: Iterator[str]
    """Made as it is read, which may be on another thread."""
    hint: str | None


async def render_report(app: App, since: int, door: Door | None) -> Report:
    await app.state(Recorder).finish_still()
    await up_to_date(app, ALL_KINDS)
    records, exchanges = app.journal.read(since=since), dict(app.state(NetworkCapture).exchanges)
    notebook, stills = app.state(Notebook), dict(app.state(Recorder).stills)
    results: dict[int, Model] = dict(notebook.results)
    notes = [note for note in notebook.notes if note.cursor >= since]
    notes = [note._replace(args=note.masked_args) if door else note for note in notes]
    about = {"exported": now(), "masked": bool(door), "dropped": app.journal.dropped(since=since)}
    facts = door.value(_facts(app)) if door else _facts(app)
    began = max((record.t for record in app.journal.read() if record.seq <= since), default=0)
    finals = await _final_pictures(app)

    def shown(model: Model) -> Json:
        return (door.result(model) if door else model).to_json()

    def parts() -> Iterator[str]:
        events, album = [], Album()
        for record in records:
            event = shown(record)
            if isinstance(record, RequestRecord) and record.id in exchanges:
                event |= _details(exchanges[record.id], reveal=not door)
            events.append(event)
        pictures = [
            {"t": t, "name": "At export", "windowId": window_id, "picture": album.add(window_id, image.copy)}
            for t, window_id, image in finals
        ]
        steps = steps_of(records, results, stills, notes, album, shown)
        explained = {step.get("picture") for step in steps}
        pictures += [one for one in _screenshots(app, album, began) if one["picture"] not in explained]
        pictures = [{"kind": "screenshot", **one} for one in pictures if one["picture"] is not None]
        yield _page(
            {
                **about,
                "facts": facts,
                "problems": problems_of(records, shown),
                "steps": sorted([*steps, *pictures], key=lambda step: step["t"]),
                "events": sorted([*events, *pictures], key=lambda event: event["t"]),
                "pictures": album.addresses,
                "picturesLeftOut": album.refused,
            }
        )

    bare = sum(isinstance(record, ActionRecord) and record.seq not in stills for record in records)
    hint = f"{bare} of the actions got no frame, as when the next came at once. With record on, each does."
    return Report(parts(), hint if bare else None)


def _facts(app: App) -> dict[str, str]:
    given, hello = app.start_args, app.process.hello
    program = next(
        (given[key] for key in ("command", "main", "executablePath", "cdpUrl") if given.get(key)), ""
    )
    electron = f"Electron {hello['versions']['electron']}, " if hello else ""
    facts = {
        "App": " ".join([program, *given.get("args", ())]),
        "Runs on": f"{electron}{platform.system()} {platform.machine()}",
        "In force": "\n".join(line for state in app.states.values() for line in state.in_force()),
        "Not seen": app.blind_spots.list_hint(ALL_KINDS, None) or "",
    }
    return {name: text for name, text in facts.items() if text}


def _page(data: dict[str, Any]) -> str:
    page, style, script = (
        (INJECT / "report" / name).read_text(encoding="utf-8")
        for name in ("page.html", "page.css", "page.js")
    )
    return Template(page).substitute(
        style=f"<style>{style}</style>",
        script=f"<script>{script}</script>",
        style_hash=_hash(style),
        script_hash=_hash(script),
        # Without a "<", nothing in the data can end its element or begin a comment.
        data=dumps(data).replace("<", "\\u003c"),
    )


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


def _details(exchange: Exchange, reveal: bool) -> dict[str, Any]:
    details: dict[str, Any] = {"url": exchange.shown_url(reveal), "notes": " ".join(exchange.notes())}
    for side, message in (("request", exchange.request), ("response", exchange.response)):
        details[f"{side}Headers"] = "\n".join(f"{name}: {value}" for name, value in message.headers(reveal))
        if exchange.record.lane() != "assets" and (content := exchange.content(message, reveal)):
            binary = f"({message.size} bytes, binary)"
            details[f"{side}Body"] = binary if content.text is None else shorten(content.text, _BODY_CHARS)
    frames = exchange.shown_frames(reveal)[-_FRAMES:]
    details["frames"] = "\n".join(
        f"{frame.direction} {frame.type}: {shorten(frame.data, 500)}" for frame in frames
    )
    return {name: value for name, value in details.items() if value}


def _screenshots(app: App, album: Album, began: float) -> list[Json]:
    """The newest of those that the screenshot tool saved."""
    taken = sorted((file.stat().st_mtime * 1000, file) for file in app.workspace.screenshots.ours())
    newest = reversed(taken[-_SCREENSHOTS:])
    return [{"t": t, "name": file.name, "picture": album.add_file(file)} for t, file in newest if t >= began]


async def _final_pictures(app: App) -> list[tuple[float, int, Image.Image]]:
    pictures = []
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(5 * _CAPTURE_SECONDS):
            for window in [w for w in app.windows.open.values() if w.kind == "window" and w.visible]:
                with contextlib.suppress(ToolError, TimeoutError):
                    image = await asyncio.wait_for(capture(app, window), _CAPTURE_SECONDS)
                    pictures.append((now(), window.id, image))
    return pictures
