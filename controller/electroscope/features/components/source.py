"""Where a component is written."""

import asyncio

from playwright.async_api import Frame

from electroscope.app.app import App
from electroscope.app.devtools import DevTools, devtools_for, original_place
from electroscope.core.sourcemap import Position


async def component_source(app: App, frame: Frame, handle: str) -> tuple[Position, bool] | None:
    """Where a React component is written, and whether a source map says so."""
    async with devtools_for(frame) as devtools:
        if not (function := await devtools.reference("reactFunction", handle)):
            return None
        about = await devtools.send("Runtime.getProperties", {"objectId": function, "ownProperties": True})
        internal = {item["name"]: item.get("value", {}) for item in about.get("internalProperties", [])}
        if not (place := internal.get("[[FunctionLocation]]", {}).get("value")):
            return None
        url = await _script_url(devtools, place["scriptId"])
    # A portal into a pop-out window runs the code of its opener.
    if url is None and (opener := await frame.page.opener()):
        async with devtools_for(opener.main_frame) as devtools:
            url = await _script_url(devtools, place["scriptId"])
    return await original_place(app, url, place["lineNumber"] + 1, place["columnNumber"] + 1) if url else None


async def _script_url(devtools: DevTools, script_id: str) -> str | None:
    """Only the debugger knows it. It must not stop at the app's `debugger` statements."""
    urls: dict[str, str] = {}
    devtools.on("Debugger.scriptParsed", lambda script: urls.update({script["scriptId"]: script["url"]}))
    await asyncio.gather(
        devtools.send("Debugger.enable"), devtools.send("Debugger.setSkipAllPauses", {"skip": True})
    )
    return urls.get(script_id)
