"""Asks DevTools which rules match an element, and where each is written."""

from contextlib import suppress
from typing import Any

from playwright.async_api import Error

from electroscope.app.app import App
from electroscope.app.devtools import DevTools
from electroscope.app.sources import as_path, lookup
from electroscope.core.sourcemap import Position
from electroscope.features.styles.cascade import Declaration


class Sheets:
    """The style sheets of one frame. Make it with `await Sheets.of(app, devtools)`."""

    def __init__(self, app: App, devtools: DevTools) -> None:
        self._app = app
        self._devtools = devtools
        self._headers: dict[str, Any] = {}

    @classmethod
    async def of(cls, app: App, devtools: DevTools) -> "Sheets":
        sheets = cls(app, devtools)
        devtools.on(
            "CSS.styleSheetAdded",
            lambda event: sheets._headers.update({event["header"]["styleSheetId"]: event["header"]}),
        )
        await devtools.send("DOM.getDocument", {"depth": 0})
        await devtools.send("CSS.enable")
        return sheets

    async def matched(self, reference: str | None) -> dict[str, Any]:
        """For `winner` and `ranked`: the rules of the element that `DevTools.reference` gave."""
        # An element that has left the document has no node to ask about.
        with suppress(Error):
            if reference:
                node = await self._devtools.send("DOM.requestNode", {"objectId": reference})
                return dict(await self._devtools.send("CSS.getMatchedStylesForNode", node))
        return {}

    async def place(self, found: Declaration) -> Position | None:
        """Where a declaration is in the app's source. None for one that is in no file."""
        sheet = self._headers.get(found.sheet or "")
        if sheet is None or found.line is None:
            return None
        url, line, column = sheet["sourceURL"], found.line + 1, found.column + 1
        if reference := sheet.get("sourceMapURL"):
            source_map = await self._app.sources.named_map(url, reference)
            # esbuild maps a shorthand that it has rewritten to the top of the file. Its rule is nearer.
            starts = [(found.line, found.column), *filter(None, [found.rule_start])]
            if mapped := list(filter(None, (lookup(source_map, row + 1, at + 1) for row, at in starts))):
                return max(mapped)
        if sheet["isInline"] and not await self._is_made_by_script(sheet):
            return Position(as_path(url), int(sheet["startLine"]) + line, column)
        # A sheet that a script made carries the address of the page, where its lines mean nothing.
        if not url or sheet["isInline"] or (sheet["isMutable"] and not sheet.get("hasSourceURL")):
            file = await self._vite_file(sheet)
            return Position(file, line, column) if file else None
        return Position(as_path(url), line, column)

    async def _vite_file(self, sheet: dict[str, Any]) -> str | None:
        """Vite's dev server names the file on its `<style>`. Only plain CSS keeps its lines."""
        if "ownerNode" not in sheet:
            return None
        owner = await self._devtools.send("DOM.describeNode", {"backendNodeId": sheet["ownerNode"]})
        pairs = owner["node"].get("attributes", [])
        file = dict(zip(pairs[::2], pairs[1::2], strict=True)).get("data-vite-dev-id", "")
        return str(file) if file.endswith(".css") and "?" not in file else None

    async def _is_made_by_script(self, sheet: dict[str, Any]) -> bool:
        """A `<style>` that `innerHTML` makes while the page loads is said to start where the parser was."""
        try:
            await self._devtools.send("Page.enable")
            page = await self._devtools.send(
                "Page.getResourceContent", {"frameId": sheet["frameId"], "url": sheet["sourceURL"]}
            )
        except Error:
            return False
        lines = [] if page["base64Encoded"] else page["content"].split("\n")[int(sheet["startLine"]) :]
        return bool(lines) and lines[0][: int(sheet["startColumn"])].lower().endswith("</script>")
