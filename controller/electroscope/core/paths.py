"""Paths and `file:` URLs, with Windows' drives and shares."""

import re
import sys
from pathlib import PureWindowsPath
from urllib.parse import quote, unquote, urlsplit

WINDOWS = sys.platform == "win32"

# Node writes long paths as \\?\C:\… and \\?\UNC\server\…
_LONG_FORM = re.compile(r"^\\\\\?\\(?:UNC(?=\\)|(?=[A-Za-z]:))")
_WINDOWS_ROOT = re.compile(r"[A-Za-z]:[\\/]|\\\\[^\\]")


def as_url(place: str) -> str:
    """The URL of an absolute path, such as main's stacks hold. Anything else stays as it is."""
    if _WINDOWS_ROOT.match(place):
        path = PureWindowsPath(_LONG_FORM.sub(lambda found: "\\" * ("UNC" in found[0]), place)).as_posix()
        head = "file:" if path.startswith("//") else "file:///"
        return head + quote(path, safe="/:$", errors="replace")
    return f"file://{quote(place, errors='replace')}" if place.startswith("/") else place


def as_path(url: str, *, windows: bool = WINDOWS) -> str:
    """The path of a `file:` URL. Anything else stays as it is."""
    if not url.startswith("file:"):
        return url
    _, host, path, *_ = urlsplit(url)
    path = unquote(path if host in ("", "localhost") else f"//{host}{path}")
    if not windows:
        return path
    return re.sub(r"^/+([A-Za-z]):", lambda found: f"{found[1].upper()}:", path).replace("/", "\\")


def share_of(path: str) -> str | None:
    """The `\\\\server\\share` that a path lies on, in lower case. None for a path on this machine."""
    parts = re.split(r"[\\/]", path.lower())
    return "\\".join(parts[:4]) if len(parts) > 2 and parts[:2] == ["", ""] else None
