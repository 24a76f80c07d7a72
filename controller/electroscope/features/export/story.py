"""The first page of the report: the problems, and the steps with their pictures."""

import base64
import contextlib
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from PIL import Image

from electroscope.core.model import Model
from electroscope.core.records import (
    ActionRecord,
    ConsoleRecord,
    IpcRecord,
    Record,
    RequestRecord,
    WindowRecord,
)
from electroscope.features.export.notebook import Note
from electroscope.features.problems.folding import Problem, fold, summary
from electroscope.features.recording.scenes import Scene, draw, stage
from electroscope.features.screenshots.images import encode, flatten

Json = dict[str, Any]
Shown = Callable[[Model], Json]
"""A model as the report may show it."""

_PROBLEMS = 100
_SIZE = (1280, 1280)
_QUALITY = 80
_ALBUM_BYTES = 12_000_000


class Album:
    """The report's pictures, each once, until it is full."""

    def __init__(self) -> None:
        self.addresses: list[str] = []
        self.refused = 0
        self._numbers: dict[Hashable, int] = {}

    def add(self, key: Hashable, make: Callable[[], Image.Image]) -> int | None:
        if key not in self._numbers:
            if sum(map(len, self.addresses)) > _ALBUM_BYTES:
                self.refused += 1
                return None
            image = make()
            image.thumbnail(_SIZE)
            self._numbers[key] = len(self.addresses)
            self.addresses.append(
                f"data:image/jpeg;base64,{base64.b64encode(encode(image, _QUALITY)).decode()}"
            )
        return self._numbers[key]

    def add_scene(self, scene: Scene) -> int | None:
        return self.add(scene, lambda: draw(scene, stage([scene], _SIZE)))

    def add_file(self, path: object) -> int | None:
        """None for one that has been cleared away."""
        with contextlib.suppress(OSError), Image.open(str(path)) as image:
            return self.add(str(path), lambda: flatten(image))
        return None


def problems_of(records: Sequence[Record], shown: Shown) -> Json:
    found = fold(records)
    rows = [{**shown(one), "seq": _first_seq(one, records)} for one in found[:_PROBLEMS]]
    return {"summary": summary(found), "rows": rows, "omitted": len(found) - len(rows)}


def _first_seq(problem: Problem, records: Sequence[Record]) -> int | None:
    """Of the record that has its stack, its response or its arguments."""
    for record in records:
        match record:
            case RequestRecord():
                same = record.id == problem.request_id
            case ConsoleRecord(level="error"):
                same = record.location == problem.location and record.text.strip().startswith(problem.text)
            case IpcRecord(error=str()):
                same = f"{record.type} {record.channel}: {record.error}".startswith(problem.text)
            case WindowRecord(detail=str()):
                same = (
                    problem.kind in ("build", "crash", "load")
                    and (record.detail or "")[:200].strip() in problem.text
                )
            case _:
                same = False
        if same:
            return record.seq
    return None


def steps_of(
    records: Sequence[Record],
    results: dict[int, Model],
    stills: dict[int, Scene],
    notes: Sequence[Note],
    album: Album,
    shown: Shown,
) -> list[Json]:
    """Made newest first, so that it is the oldest that go without pictures."""

    def told(result: Model | None) -> Json:
        picture = getattr(result, "picture", None)
        return {"result": shown(result), "picture": picture and album.add_file(picture)} if result else {}

    steps = []
    calls: list[Note | ActionRecord] = [*notes, *(one for one in records if isinstance(one, ActionRecord))]
    for one in sorted(calls, key=lambda one: -one.t):
        if isinstance(one, Note):
            steps.append({"t": one.t, "tool": one.tool, "args": one.args, **told(one.explanation)})
        else:
            frame = album.add_scene(stills[one.seq]) if one.seq in stills else None
            steps.append({**shown(one), **told(results.get(one.seq)), "frame": frame})
    return steps
