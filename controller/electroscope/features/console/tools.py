"""Console."""

from typing import Literal

from electroscope.app.call import Call
from electroscope.core.errors import bad_argument
from electroscope.core.records import ConsoleRecord
from electroscope.dispatch.arguments import RevealArgs
from electroscope.dispatch.paging import ListArgs, Page, read_page
from electroscope.dispatch.tool import tool

_TYPES = (
    *("debug", "info", "warning", "error", "log", "pageerror", "stdout", "stderr", "assert", "count", "dir"),
    *("dirxml", "startGroup", "startGroupCollapsed", "table", "timeEnd", "trace"),
)


class ConsoleArgs(ListArgs, RevealArgs):
    source: Literal["renderer", "main", "utility", "all"] = "all"
    type: str | None = None
    """A type (log, pageerror, stdout, stderr…) or level (debug, info, warning, error)."""
    match: str | None = None
    """Text to contain, in any case."""


class ConsoleLogs(Page):
    entries: list[ConsoleRecord]


@tool(needs="journal", core=True, read_only=True)
async def console_logs(call: Call, args: ConsoleArgs) -> ConsoleLogs:
    """Console output and uncaught errors of every process, window, frame and worker, from the first line,
    with source-mapped stacks. Works after the app has gone."""
    wanted = "warning" if args.type == "warn" else args.type
    if wanted not in (None, *_TYPES):
        raise bad_argument(f"type: no line has the type {wanted!r}.", f"Use one of {', '.join(_TYPES)}.")
    match = (args.match or "").casefold()

    def keep(line: ConsoleRecord) -> bool:
        return (
            args.source in ("all", line.source)
            and wanted in (None, line.type, line.level)
            and (not match or match in line.text.casefold())
        )

    entries, page = await read_page(call, args, ["console"], keep)
    return ConsoleLogs(entries=entries, **page)
