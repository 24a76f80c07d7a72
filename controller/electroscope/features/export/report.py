"""The timeline as one HTML file. The app's text goes in as JSON, and the page shows it as text."""

import asyncio
import base64
import contextlib
import hashlib
from collections.abc import Iterator
from string import Template
from typing import Any

from PIL import Image

from electroscope.app.app import App
from electroscope.app.intake import now
from electroscope.core.door import Door
from electroscope.core.errors import ToolError
from electroscope.core.records import RequestRecord
from electroscope.core.text import dumps, shorten
from electroscope.electron.scripts import INJECT
from electroscope.features.network.capture import NetworkCapture
from electroscope.features.network.exchange import Exchange
from electroscope.features.screenshots.images import flatten
from electroscope.features.screenshots.pictures import capture, inline

SIGNATURE = '<meta name="generator" content="Electroscope">'

_BODY_CHARS = 4000
_FRAMES = 100
_SCREENSHOTS = 40
_CAPTURE_SECONDS = 2


async def render_report(app: App, door: Door | None) -> Iterator[str]:
    """Takes its pictures now. The rest is done as the result is read, which may be on another thread."""
    records, exchanges = app.journal.read(), dict(app.state(NetworkCapture).exchanges)
    summary = {"exported": now(), "dropped": app.journal.dropped(), "masked": bool(door)}
    finals = await _final_pictures(app)

    def parts() -> Iterator[str]:
        events = []
        for record in records:
            event = (door.result(record) if door else record).to_json()
            if isinstance(record, RequestRecord) and record.id in exchanges:
                event |= _details(exchanges[record.id], reveal=not door)
            events.append(event)
        events = sorted([*events, *_screenshots(app), *finals], key=lambda event: event["t"])
        yield _page({**summary, "events": events})

    return parts()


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


def _screenshots(app: App) -> list[dict[str, Any]]:
    """The newest of those that the screenshot tool saved."""
    events = []
    taken = sorted((file.stat().st_mtime, file) for file in app.workspace.screenshots.ours())
    for seconds, file in taken[-_SCREENSHOTS:]:
        with contextlib.suppress(OSError), Image.open(file) as image:
            events.append(_picture(flatten(image), file.name, seconds * 1000))
    return events


async def _final_pictures(app: App) -> list[dict[str, Any]]:
    events = []
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(5 * _CAPTURE_SECONDS):
            for window in [w for w in app.windows.open.values() if w.kind == "window" and w.visible]:
                with contextlib.suppress(ToolError, TimeoutError):
                    image = await asyncio.wait_for(capture(app, window), _CAPTURE_SECONDS)
                    events.append({**_picture(image, "At export", now()), "windowId": window.id})
    return events


def _picture(image: Image.Image, name: str, t: float) -> dict[str, Any]:
    picture, _scale = inline(image)
    address = f"data:{picture.mime_type};base64,{base64.b64encode(picture.data).decode()}"
    return {"kind": "screenshot", "t": t, "name": name, "image": address}
