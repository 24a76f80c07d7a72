"""Export."""

import asyncio
import contextlib
import datetime
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import Field

from electroscope.app.app import App
from electroscope.app.call import Call
from electroscope.core.errors import ToolError, bad_argument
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
    """Write a file: the requests as HAR, the timeline with screenshots as one HTML page, or what was done as
    a pytest test."""
    app, door, hint = call.app, call.session.door, None
    file = _destination(app, args)
    await app.state(NetworkCapture).settle()
    parts: Iterable[str]
    if args.format == "har":
        known = app.state(NetworkCapture).exchanges
        rows = [row for row in app.journal.read(["network"]) if isinstance(row, RequestRecord)]
        exchanges = [known[row.id] for row in rows if row.id in known]
        if lost := app.journal.dropped(["network"]) + len(rows) - len(exchanges):
            hint = f"{lost} earlier requests were dropped to stay within the memory budget."
        parts = har.render_har(exchanges, args.reveal, hint or "")
    elif args.format == "html":
        parts = await report.render_report(app, None if args.reveal else door)
    else:
        source, variables = render_pytest(app, None if args.reveal else door)
        parts = [source]
        if variables:
            hint = (
                f"The test reads its secrets from {', '.join(variables)}. Set those, or export with reveal."
            )
    if not args.reveal:
        parts = map(door.known_masked, parts)
    try:
        return Exported(path=str(file), bytes=await asyncio.to_thread(_write, file, parts), hint=hint)
    except OSError as error:
        raise ToolError(
            "ERROR", "write_failed", f"{file} could not be written: {error}", "Give another path."
        ) from error


def _destination(app: App, args: ExportArgs) -> Path:
    stamp = datetime.datetime.now().strftime("%Y%m%d_%H%M%S_%f")[:-3]
    name = _NAMES[args.format].format(stamp)
    if args.path is None:
        # Not among the results, which the next start_app clears away.
        return app.workspace.log_file.parent / "exports" / name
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


def _write(file: Path, parts: Iterable[str]) -> int:
    """Whole or not at all: a full disk leaves an earlier file as it was."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".electroscope-{secrets.token_hex(6)}.part")
    try:
        with partial.open("x", encoding="utf-8", newline="\n") as opened:
            opened.writelines(parts)
        partial.replace(file)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
    return file.stat().st_size
