"""Export."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import Field

from electroscope.app import exports
from electroscope.app.app import App
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.core.errors import bad_argument
from electroscope.core.model import Args, Model
from electroscope.core.records import RequestRecord
from electroscope.dispatch.arguments import PathText
from electroscope.dispatch.tool import tool
from electroscope.features.export import har, report
from electroscope.features.export.pytest_file import render_pytest
from electroscope.features.network.capture import NetworkCapture

_NAMES = {"har": "requests-{}.har", "html": "report-{}.html", "pytest": "test_recorded_{}.py"}


class ExportArgs(Args):
    format: Literal["har", "html", "pytest"]
    path: PathText | None = Field(None, min_length=1)
    since: int | None = Field(None, ge=0)
    """A cursor. A test keeps earlier mocks."""
    reveal: bool = False
    """Keep credentials."""
    overwrite: bool = False

    def deadline_ms(self) -> float:
        return 120_000


class Exported(Model):
    path: str
    bytes: int
    hint: str | None = None


@tool(needs="journal", replay="never")
async def export(call: Call, args: ExportArgs) -> Exported:
    """Write a file: the requests as HAR, a bug report as one HTML page, or what was done as a pytest test."""
    app, door, hint, since = call.app, call.session.door, None, args.since or 0
    file = _destination(app, args)
    await app.state(NetworkCapture).settle()
    if since > app.journal.cursor:
        error = f"since is {since}, and the journal's cursor is only at {app.journal.cursor}."
        raise bad_argument(error, "Give the cursor of a list such as timeline, or a record's seq.")
    parts: Iterable[str]
    if args.format == "har":
        known = app.state(NetworkCapture).exchanges
        rows = [row for row in app.journal.read(["network"], since) if isinstance(row, RequestRecord)]
        exchanges = [known[row.id] for row in rows if row.id in known]
        if lost := app.journal.dropped(["network"], since) + len(rows) - len(exchanges):
            hint = f"{lost} earlier requests were dropped to stay within the memory budget."
        parts = har.render_har(exchanges, args.reveal, hint or "")
    elif args.format == "html":
        parts, hint = await report.render_report(app, since, None if args.reveal else door)
    else:
        source, hints = render_pytest(app, file, args.since or None, door, reveal=args.reveal)
        parts, hint = [source], join_hints(*hints)
    if not args.reveal:
        parts = map(door.known_masked, parts)
    written = await exports.write(file, (part.encode() for part in parts), "Give another path.")
    return Exported(path=str(file), bytes=written, hint=hint)


def _destination(app: App, args: ExportArgs) -> Path:
    name = _NAMES[args.format].format(exports.stamp())
    if args.path is None:
        return exports.folder(app.workspace) / name
    try:
        file = Path(args.path).expanduser().resolve()
        if file.is_dir() or args.path.endswith(("/", "\\")):
            return file / name
        free = not file.exists() or (file.is_file() and (args.overwrite or _is_expendable(file)))
    except (OSError, ValueError, RuntimeError) as error:
        raise bad_argument(f"path cannot be used: {error}", "Give the path of a file.") from error
    if not free:
        hint = (
            "Give another path, or overwrite: true." if file.is_file() else "Give the path of a plain file."
        )
        raise bad_argument(f"{file} exists.", hint, "file_exists")
    return file


def _is_expendable(file: Path) -> bool:
    """Empty, or an earlier archive or report. A test may have been edited since."""
    with file.open("rb") as opened:
        start = opened.read(200).decode(errors="replace")
    return not start or har.SIGNATURE in start or report.SIGNATURE in start
