"""Runs axe-core in each frame, in a world of its own: the page cannot see it, and its CSP does not apply."""

import asyncio
import functools
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from electroscope.app.protocol import iframe_sessions
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.electron.scripts import INJECT
from electroscope.features.audit.findings import Fault, Place

_WORLD = "electroscope:audit"


@functools.cache
def _scripts() -> tuple[str, str]:
    axe = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
    run = (INJECT / "page" / "audit" / "violations.cjs").read_text(encoding="utf-8")
    return f"{axe};0\n//# sourceURL=electroscope:axe", f"((module) => {{{run}; return violations()}})({{}})"


async def accessibility_faults(window: Window, seconds: float, unchecked: list[str]) -> list[Fault]:
    faults: list[Fault] = []
    try:
        if window.blocked:
            raise window.blocked
        async with asyncio.timeout(seconds), window.awake():
            for session in ["", *await window.process.relay.call(iframe_sessions(window.target_id))]:
                for frame in _frames((await window.cdp("Page.getFrameTree", {}, session))["frameTree"]):
                    faults += await _of_frame(window, session, frame, unchecked)
    except (ToolError, TimeoutError) as error:
        why = getattr(error, "error", "it took too long. Give its windowId and a longer timeoutMs")
        unchecked.append(f"accessibility of {'the rest of ' if faults else ''}window {window.id}: {why}")
    return faults


def _frames(tree: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if tree["frame"]["url"]:
        yield tree["frame"]
    for child in tree.get("childFrames", []):
        yield from _frames(child)


async def _of_frame(window: Window, session: str, frame: dict[str, Any], unchecked: list[str]) -> list[Fault]:
    world = await window.cdp(
        "Page.createIsolatedWorld", {"frameId": frame["id"], "worldName": _WORLD}, session
    )

    async def evaluate(expression: str) -> Any:
        how = {"contextId": world["executionContextId"], "awaitPromise": True, "returnByValue": True}
        answer = await window.cdp(
            "Runtime.evaluate", {"expression": expression, "silent": True, **how}, session
        )
        if problem := answer.get("exceptionDetails"):
            return str(problem.get("exception", {}).get("description", problem["text"])).partition("\n")[0]
        return answer["result"].get("value")

    axe, run = _scripts()
    if (found := await evaluate(run)) is None:
        found = await evaluate(axe) or await evaluate(run)
    address = None if frame["id"] == window.target_id else frame["url"][:200]
    if not isinstance(found, list):
        where = f"the iframe {address} in window" if address else "window"
        unchecked.append(f"accessibility of {where} {window.id}: {found}")
        return []
    return [
        Fault(
            "accessibility",
            one["rule"],
            one["severity"],
            one["text"],
            Place(window_id=window.id, frame=address, **one["place"]),
        )
        for one in found
    ]
