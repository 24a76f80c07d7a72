"""Reads the app's scripts and source maps, wherever it serves them from."""

import asyncio
import base64
import contextlib
import urllib.request
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from electroscope.app import protocol
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.paths import as_path, share_of
from electroscope.electron.link import Link

_IN_PAGE = ("webpack-internal:", "webpack:", "blob:")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_MOST_BYTES = 200 * 1024 * 1024


async def read_source(url: str, main: Link, windows: list[Window], named: Iterable[object]) -> str | None:
    """Never from another machine: a remote script is read from the page's cache, and its map not at all.

    A Windows share is read only if the user has `named` a path on it, to start the app."""
    if url.startswith("file:"):
        path = as_path(url)
        if share_of(path) not in (None, *(share_of(str(one)) for one in (*named, Path.cwd()))):
            return None
        if ".asar" in path:
            return await main.call(protocol.read_file(path, _MOST_BYTES))
        return await asyncio.to_thread(_read_file, Path(path))
    if url.startswith(_IN_PAGE):
        return await _map_comment(url, windows)
    is_map, answering = urlsplit(url).path.endswith(".map"), []
    # A page has no map in its cache, and does not answer while a script of its waits for one.
    for window in [] if is_map else windows:
        with contextlib.suppress(TimeoutError):
            if text := await asyncio.wait_for(_cached(url, window), 2):
                return text
            answering.append(window)
    if not url.startswith(("http:", "https:")):
        return await main.call(protocol.fetch_map(url))
    if urlsplit(url).hostname not in _LOOPBACK:
        return None
    # Only a map is asked of the app's server: asking for a page again could repeat what it does.
    return await (asyncio.to_thread(get_text, url) if is_map else _map_comment(url, answering))


async def _cached(url: str, window: Window) -> str | None:
    """A garbage collection takes a module's text out of the cache."""
    with contextlib.suppress(ToolError):
        cached = await window.cdp("Page.getResourceContent", {"frameId": window.target_id, "url": url})
        content = str(cached["content"])
        return base64.b64decode(content).decode() if cached["base64Encoded"] else content
    return None


async def _map_comment(url: str, windows: list[Window]) -> str | None:
    """All that is known of a script whose text cannot be had: where its map is."""
    for window in windows:
        if reference := await window.process.relay.call(protocol.source_map_address(window.session_id, url)):
            return f"//# sourceMappingURL={reference}"
    return None


def _read_file(path: Path) -> str | None:
    """Not a FIFO or a device, which may never end."""
    if path.is_file() and path.stat().st_size <= _MOST_BYTES:
        return path.read_text(encoding="utf-8", errors="replace")
    return None


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_args: object, **_kwargs: object) -> None:
        return None


def get_text(url: str) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), _NoRedirects)
    with opener.open(url, timeout=5) as response:
        return str(response.read(_MOST_BYTES).decode(errors="replace"))
