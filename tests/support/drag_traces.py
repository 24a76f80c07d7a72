"""Traces of real drags, kept so that the verdicts are tested with no Electron.

To record the gallery's again, run `python -m support.drag_traces [PREFIX ...]` in tests/.
"""

import contextlib
import json
import sys
from pathlib import Path
from unittest.mock import patch

import electroscope
from electroscope.features.drag.gesture import RecordedDrag
from support.client import FIXTURES, OFFLINE, electron

TRACES = Path(__file__).resolve().parents[1] / "unit/drag_traces"


def read(file):
    rows = map(json.loads, file.read_text(encoding="utf-8").splitlines() if file.exists() else [])
    return {row["name"]: row for row in rows}


@contextlib.contextmanager
def recording(file, name):
    """Keeps the trace of a drag that this process performs meanwhile."""
    perform = RecordedDrag.perform

    async def kept(self):
        case, finding = await perform(self)
        trace = case.trace.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        for thrown in [*trace.get("errors", []), *trace.get("blocks", [])]:
            thrown.pop("stack", None)  # It holds this machine's paths, and has been read.
        rows = read(file) | {name: {"name": name, "trace": trace}}
        lines = [json.dumps(rows[key], separators=(",", ":")) + "\n" for key in sorted(rows)]
        file.write_text("".join(lines), encoding="utf-8")
        return case, finding

    with patch.object(RecordedDrag, "perform", kept if file else perform):
        yield


def record_gallery(prefixes):
    from e2e.exhibits import EXHIBITS

    with electroscope.launch(
        str(FIXTURES / "gallery"), executable_path=electron(), args=OFFLINE, user_data_dir="temp"
    ) as app:
        for exhibit in (one for one in EXHIBITS if one.name.startswith(prefixes)):
            app.eval_renderer(js="await show(arg)", arg=exhibit.name)
            with recording(TRACES / "gallery.jsonl", exhibit.key):
                found = app.call("drag", **exhibit.arguments).data["diagnosis"]
            if not exhibit.fits(found["verdict"], found["summary"]):
                print(f"{exhibit.key} is not {exhibit.verdict} {exhibit.words}: {found}", flush=True)


if __name__ == "__main__":
    record_gallery(tuple(sys.argv[1:]) or ("",))
