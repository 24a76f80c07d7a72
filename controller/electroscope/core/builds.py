"""Failed builds: found in what a dev command prints, and kept in the journal as window records."""

import re
from collections.abc import Iterable

from electroscope.core.records import Record, WindowRecord

FAILED, SUCCEEDED = "build_failed", "build_succeeded"
REPORT_MS = 1000
"""What a build tool prints within this time of a failure's first line is its report of that failure."""

_SERVING_FAILED = re.compile(r"\[vite\].* (Internal server error|Pre-transform error)", re.IGNORECASE)
_SERVING_AGAIN = re.compile(r"\[vite\].* (hmr update|page reload)")
_BUILD_FAILED = re.compile(
    r"\b(build|rebuild|transform|compilation|compile) (has )?(failed|error)\b|\bfailed to (compile|build)\b"
    r"|\berror during build\b|\bcompiled with [1-9]\d* errors?\b|\bFound [1-9]\d* errors?\b"
    r"|(?-i:^\W*(\[\w+\] )?([✘X] \[ERROR\]|ERROR in |\[!\] )|\berror TS\d+:|:\d+:\d+: ERROR: )"
    r"|^\W*\[(vite:[\w-]+|commonjs[\w-]*)\] |\bRollupError\b|\bRollup failed\b|\bCould not resolve [\"']",
    re.IGNORECASE,
)
_BUILT = re.compile(
    r"\b(re)?(built|compiled|bundled)\b|\b(re)?build (succe|complete|finished|done|ok\b)|\bFound 0 errors\b"
    r"|\bNo (typescript )?errors found\b|^created .* in \d",
    re.IGNORECASE,
)
# electron-vite 5 prints this after a failed build too.
_SAID_REGARDLESS = re.compile(r"electron (main process|preload \w+) (re)?built successfully")
_CLOCK = re.compile(r"^\[?\d+:\d\d:\d\d(\s?[AP]M)?\]?( -)?\s+")
_CHROMIUMS = re.compile(r"\[\d+:[\d:/.]+:\w+:|DevTools listening")
_CODE_FRAME = re.compile(r"^\s*>?\s*\d*\s*[|│╵]|^\s*at |^\s*(file|plugin):", re.IGNORECASE)
_PLACE = re.compile(r"((?:\b[A-Za-z]:)?[^\s:(\[\"']+\.[a-z]{1,6})(?::|\(| )(\d+)[:,](\d+)")
_REPORT_LINES = 3
_LINE_CHARS = 300


class BuildReader:
    """Reads a dev command's lines. A failure's record is filled in from the lines that follow it."""

    def __init__(self) -> None:
        # Vite's server builds pages while other builds make main, and one's success mends nothing else.
        self._failed: dict[bool, WindowRecord] = {}
        self._last: WindowRecord | None = None

    def read(self, t: float, printed: str) -> WindowRecord | None:
        """A record for the journal, if the line says that a build has failed, or has been mended."""
        line = _CLOCK.sub("", printed.partition("\n")[0][:_LINE_CHARS].strip())
        serving = bool(_SERVING_FAILED.search(line) or _SERVING_AGAIN.search(line))
        failed = tells_of_failure(line)
        if not failed and (serving or _BUILT.search(line)) and not _SAID_REGARDLESS.search(line):
            return self._mended(t, serving)
        if self._last and t - self._last.t < REPORT_MS:
            if not _CHROMIUMS.match(line):
                _extend(self._last, line)
        elif failed:
            self._last = self._failed[serving] = WindowRecord(t=t, event=FAILED)
            _extend(self._last, line)
            return self._last
        return None

    def _mended(self, t: float, serving: bool) -> WindowRecord | None:
        if not self._failed.pop(serving, None):
            return None
        self._last = None
        if other := self._failed.get(not serving):
            return other.model_copy(update={"t": t})
        return WindowRecord(t=t, event=SUCCEEDED)


def tells_of_failure(line: str) -> bool:
    return bool(_SERVING_FAILED.search(line) or _BUILD_FAILED.search(line))


def _extend(failure: WindowRecord, line: str) -> None:
    if not failure.url and (place := _PLACE.search(line)):
        failure.url = ":".join(place.groups())
    said = failure.detail or ""
    if line not in said and not _CODE_FRAME.match(line) and said.count("\n") < _REPORT_LINES - 1:
        failure.detail = f"{said}\n{line}".strip()


def standing_failure(records: Iterable[Record]) -> WindowRecord | None:
    """The last failed build, unless a good one has followed, or a restart that it did not set off itself."""
    failure, left = None, False
    for record in records:
        if not isinstance(record, WindowRecord):
            continue
        if record.event == FAILED:
            failure, left = record, False
        elif record.event == "app_exited" and failure:
            left = record.detail == "stopped" or record.t - failure.t > 3 * REPORT_MS
        elif record.event == SUCCEEDED or (record.event == "app_started" and left):
            failure = None
    return failure


def warning(records: Iterable[Record]) -> str | None:
    """What someone who works the app should know of a standing failure."""
    if not (failure := standing_failure(records)):
        return None
    said = " ".join((failure.detail or "").split())[:_LINE_CHARS]
    where = f" ({failure.url})" if failure.url and failure.url not in said else ""
    return f"The last build failed, so the app may be running older code: {said}{where}".rstrip(".") + "."
