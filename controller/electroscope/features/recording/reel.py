"""The frames and actions of one recording, within a bound. No I/O."""

from dataclasses import dataclass, field
from typing import NamedTuple

from electroscope.core.records import ActionRecord, Record, WindowRecord
from electroscope.features.recording.scenes import Scene, weight

_FRAMES = 600
_BYTES = 64_000_000
_MILESTONES = ("app_started", "app_exited", "crashed")


@dataclass
class Frame:
    t: float
    scene: Scene
    after_action: bool


class Caption(NamedTuple):
    t: float
    text: str
    failed: bool


@dataclass
class Reel:
    began: float
    frames: list[Frame] = field(default_factory=list)
    actions: list[ActionRecord] = field(default_factory=list)
    seconds_apart: float = 0.1
    dropped: int = 0
    """Frames that gave way to later ones."""
    ended: float | None = None

    def add(self, t: float, scene: Scene, *, after_action: bool = False) -> None:
        if self.frames and self.frames[-1].scene == scene:
            self.frames[-1].after_action |= after_action
            return
        self.frames.append(Frame(t if self.frames else self.began, scene, after_action))
        if len(self.frames) > _FRAMES or sum(weight(frame.scene) for frame in self.frames) > _BYTES:
            self._thin()

    def _thin(self) -> None:
        """A long film goes on at half its rate. What actions led to is the last to go."""
        inner = self.frames[1:-1]
        others = [frame for frame in inner if not frame.after_action]
        gone = {id(frame) for frame in (others if len(others) > len(inner) / 4 else inner)[::2]}
        self.frames = [frame for frame in self.frames if id(frame) not in gone]
        self.dropped += len(gone)
        self.seconds_apart *= 2


def caption(action: ActionRecord) -> Caption:
    """Such as `click button "Save"`. Typed text is left out, since no picture can be masked later."""
    args = action.args
    aimed = (
        action.target or action.selector or args.get("selector") or ("ref" in args and f"ref {args['ref']}")
    )
    said = [
        action.tool,
        args.get("key"),
        aimed,
        *(args["path"] if isinstance(args.get("path"), list) else ()),
    ]
    text = " ".join(str(word) for word in said if word)
    return Caption(action.t, f"{text} (failed)" if action.error else text, bool(action.error))


def milestones(records: list[Record], began: float, ended: float) -> list[Caption]:
    """What changes the picture with no action."""
    return [
        Caption(record.t, record.event.replace("_", " "), record.event == "crashed")
        for record in records
        if isinstance(record, WindowRecord) and record.event in _MILESTONES and began < record.t < ended
    ]
