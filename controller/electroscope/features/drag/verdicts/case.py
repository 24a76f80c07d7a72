"""One drag under judgement: its trace, what follows from it, and what more the judges want to know."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from electroscope.core.geometry import Axis, Point
from electroscope.features.drag.verdicts.authored import AppCode
from electroscope.features.drag.verdicts.motion import EXACT, MIN_TOLERANCE, THIN, Motion
from electroscope.features.drag.verdicts.trace import Block, Inspection, Listener, Rule, Step, Trace, Tracked

Verdict = Literal[
    "ok",
    "clamped",
    "missed",
    "covered",
    "no_handler",
    "swallowed",
    "lost_pointer",
    "cancelled",
    "remounted",
    "stuck",
    "snapped_back",
    "inverted",
    "drift",
    "handler_error",
    "app_region",
    "drop_rejected",
    "unknown",
]

OF_THE_APP = ("unknown", "no_handler", "clamped", "snapped_back", "drop_rejected", "drift", "inverted")
"""The verdicts that a setting or a callback of the app's may be behind."""
AXES: tuple[Axis, Axis] = ("x", "y")
_LONGEST_VALUE = 64
HIT_MARGIN = 16
"""How far beyond its box a library lets a handle be pressed."""


@dataclass
class Finding:
    verdict: Verdict
    summary: str
    evidence: dict[str, object] = field(default_factory=dict)

    @property
    def is_explained(self) -> bool:
        """Whether it names a line of the app's as its cause."""
        limit = self.evidence.get("limit")
        return bool(self.evidence.keys() & {"setting", "callback", "scale"}) or (
            isinstance(limit, dict) and bool(limit.get("location"))
        )

    def adding(self, clause: str, evidence: dict[str, object] | None = None) -> "Finding":
        return Finding(
            self.verdict, f"{self.summary.removesuffix('.')}; {clause}.", self.evidence | (evidence or {})
        )


@dataclass
class Wants:
    """What the trace lacks. The caller gathers it, if it still can, and asks again."""

    inspection: bool = False
    reversal: bool = False
    across: bool = False
    after_release: bool = False
    rules: set[tuple[int, str]] = field(default_factory=set)
    trials: set[tuple[int, str, str]] = field(default_factory=set)
    code: bool = False
    settings: bool = False
    tags: set[str] = field(default_factory=set)
    blocks: list[Block] = field(default_factory=list)
    """Those whose `location` a summary gives."""


def px(distance: float) -> str:
    return f"{round(distance):d}"


class Case:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.wants = Wants()
        self.press = trace.steps[0]
        self.moves = trace.during("move")
        self.release = next(iter(trace.during("up")), None)

    def name(self, element: int | None) -> str:
        return "the page" if element is None else f"`{self.trace.elements[element].name}`"

    @property
    def inspection(self) -> Inspection:
        self.wants.inspection = self.trace.inspection is None
        return self.trace.inspection or Inspection()

    def rule(self, element: int, name: str) -> Rule | None:
        if f"{element} {name}" not in self.trace.rules:
            self.wants.rules.add((element, name))
        return self.trace.rules.get(f"{element} {name}")

    def trial(self, element: int, name: str, value: str) -> float:
        """How far the handle moves while the property has that value."""
        for trial in self.trace.trials:
            if (trial.element, trial.property, trial.value) == (element, name, value):
                return trial.moved
        self.wants.trials.add((element, name, value))
        return 0

    @property
    def code(self) -> AppCode:
        self.wants.code |= self.trace.code is None
        return self.trace.code or AppCode()

    @property
    def settings(self) -> AppCode:
        """`code`, with the settings in it too, which take longer to gather."""
        code = self.code
        self.wants.settings = True
        self.wants.code |= not code.has_settings
        return code

    def tag(self, name: str) -> str:
        """An element's name with the line that writes it, such as "`div.veil` (app.jsx:12)"."""
        self.wants.tags.add(name)
        self.wants.code |= name not in self.code.tags
        place = self.code.tags.get(name)
        return f"`{name}` ({place})" if place else f"`{name}`"

    def as_written(self, component: str) -> str:
        return self.code.renamed.get(component, component)

    def where(self, listener: Listener) -> str:
        """Follows the name of a listener: its file and line, or its library."""
        place = self.code.listeners.get(self.trace.listeners.index(listener))
        return f" ({place})" if place else ""

    def is_a_librarys(self, listener: Listener) -> bool:
        return self.where(listener).startswith(" (in ")

    def cite(self, element: int, name: str, value: str) -> str:
        """A declaration with its place, such as "`max-width: 263px` (app.css:12)"."""
        rule = self.rule(element, name)
        if rule is None:
            return f"`{name}: {value}`"
        shown = " ".join(rule.value.split())
        shown = shown if len(shown) <= _LONGEST_VALUE else f"{shown[:_LONGEST_VALUE]}…"
        return f"`{rule.property}: {shown}` ({rule.location or rule.written_at or rule.selector})"

    def heard(self, step: Step, kind: str) -> list[Listener]:
        return [listener for n in step.heard if (listener := self.trace.listeners[n]).kind == kind]

    def blocks(self, step: Step) -> list[Block]:
        return [self.trace.blocks[n] for n in step.blocks]

    def prevention(self, event: str) -> Block | None:
        return next((b for b in self.trace.blocks if (b.call, b.event) == ("preventDefault", event)), None)

    def culprit(self, block: Block) -> str:
        """Such as "a `mouseup` handler on `main` calls `stopPropagation()` (app.js:12)"."""
        self.wants.blocks.append(block)
        place = f" ({block.location})" if block.location else ""
        return f"a `{block.event}` handler on `{block.by}` calls `{block.call}()`{place}"

    def moved(self, element: int | None) -> bool:
        """Whether the element moved at any time, up to and including the release."""
        if element is None:
            return False
        motions = [Motion(self.trace, element, axis) for axis in AXES]
        return any(motion.shape != "still" or abs(motion.released or 0) > EXACT for motion in motions)

    @cached_property
    def engaged(self) -> bool:
        """Whether the app visibly began a gesture: it took the pointer, or began to listen for moves."""
        return any(step.captured or step.listening for step in [self.press, *self.moves])

    @property
    def is_unheard(self) -> bool:
        trace = self.trace
        return not trace.native and all(listener.kind == "leave" for listener in trace.listeners)

    @property
    def hears_own_moves(self) -> bool:
        return any(item.kind == "move" and item.element == self.subject for item in self.trace.listeners)

    @cached_property
    def subject(self) -> int | None:
        """The element that is judged. A library may take a press beside a handle as a press on it."""
        trace = self.trace
        if trace.nearby is not None and (trace.handle is None or trace.elements[trace.handle].grip is None):
            nearby = trace.elements[trace.nearby]
            if nearby.grip == "splitter" and nearby.box and nearby.box.gap(self.press.point) <= HIT_MARGIN:
                taken = trace.cursor.endswith("-resize") or (self.engaged and nearby.touched)
                if self.moved(trace.nearby) or (taken and not self.moved(trace.handle)):
                    return trace.nearby
        content = self._content_astray()
        return trace.handle if content is None else content

    def _content_astray(self) -> int | None:
        """What a still surface pans under the pointer, if that stopped short or went the wrong way."""
        trace = self.trace
        if trace.handle is None or not self.engaged or self.moved(trace.handle):
            return None
        axis: Axis = "y" if self.cross_axis == "x" else "x"
        for index, tracked in enumerate(trace.elements):
            box, motion = tracked.box, Motion(trace, index, axis)
            is_under = box and box.holds(self.press.point) and min(box[2:]) > THIN and tracked.touched
            is_whole = (
                box and (held := trace.box(index, self.moves[-1])) and math.dist(held[2:], box[2:]) <= EXACT
            )
            if is_under and is_whole and motion.shape in ("stalls", "inverted") and motion.on_the_way:
                return index
        return None

    @property
    def handle(self) -> Tracked:
        return Tracked(name="html") if self.subject is None else self.trace.elements[self.subject]

    @property
    def title(self) -> str:
        return self.name(self.subject)

    @property
    def owner(self) -> str:
        """Follows the title, where a component of the app's made the handle."""
        return "" if self.component in (None, "Anonymous") else f" in `{self.component}`"

    @property
    def component(self) -> str | None:
        return self.trace.code.component if self.trace.code else self.handle.component

    @property
    def carried(self) -> bool:
        """Whether the drag began, with the item or with something in its place."""
        native = self.trace.native
        is_native = native is not None and not native.prevented and native.what != "selection"
        return is_native or self.follower is not None or self.moved(self.subject)

    @property
    def shows_a_change(self) -> bool:
        return bool(self.trace.outcome or self.trace.added or self.trace.removed or self.trace.zone_changed)

    @property
    def left_a_trace(self) -> bool:
        return self.shows_a_change or bool(self.trace.unseen_work)

    @property
    def is_splitter(self) -> bool:
        return (
            self.trace.resize_corner
            or self.handle.grip == "splitter"
            or (self.handle.grip is None and self.trace.cursor.endswith("-resize"))
        )

    @property
    def is_at_an_edge(self) -> bool:
        """Whether the press is where a large element would be resized, as a table's column is."""
        box, axis = self.handle.box, self.motion and self.motion.axis
        if not (box and axis) or box.size(axis) <= THIN:
            return False
        return any(abs(edge - self.press.point.on(axis)) <= HIT_MARGIN / 2 for edge in box.edges(axis))

    @cached_property
    def motion(self) -> Motion | None:
        """The subject's movement on the axis that tells most: one that went wrong, else one that moved."""
        if self.subject is None:
            return None
        motions = sorted((Motion(self.trace, self.subject, axis) for axis in AXES), key=lambda m: -m.reach)
        dragged = [motion for motion in motions if motion.reach >= 3] or motions[:1]
        moving = [motion for motion in dragged if motion.shape != "still"]
        if self.handle.axis:
            own = next(motion for motion in motions if motion.axis == self.handle.axis)
            return own if own in moving or not moving else moving[0]
        faulty = [motion for motion in moving if motion.shape not in ("follows", "grid")]
        return (faulty or moving or dragged)[0]

    @property
    def cross_axis(self) -> Axis:
        """The one along which the pointer went least far."""
        return min(AXES, key=lambda axis: abs(self.moves[-1].point.on(axis) - self.press.point.on(axis)))

    @property
    def follows_across(self) -> bool:
        if self.subject is None:
            return False
        motion, steps = Motion(self.trace, self.subject, self.cross_axis), self.trace.during("across")
        return any((motion.handle_at(step) or 0) * motion.pointer_at(step) > EXACT**2 for step in steps)

    @cached_property
    def follower(self) -> int | None:
        """Another element that kept pace with the pointer: a ghost, a drag overlay, or the edge of a pane."""
        rests = [step for step in self.moves if step.settled][-3:]
        if len(rests) < 2:
            return None
        axis = max(AXES, key=lambda axis: abs(rests[-1].point.on(axis) - rests[0].point.on(axis)))
        if abs(rests[-1].point.on(axis) - rests[0].point.on(axis)) < 2 * MIN_TOLERANCE:
            return None
        for index in range(len(self.trace.elements)):
            boxes = [self.trace.box(index, step) for step in rests]
            is_candidate = index != self.subject and self._is_related(index) and index not in self.hovering
            for edge in (0, 1) if is_candidate else ():
                gaps = [
                    b.edges(axis)[edge] - s.point.on(axis) for b, s in zip(boxes, rests, strict=True) if b
                ]
                if len(gaps) == len(rests) and max(gaps) - min(gaps) <= MIN_TOLERANCE:
                    return index
        return None

    def roamed(self, element: int) -> float:
        """How far it moved with the pointer once that was released."""
        steps = self.trace.during("up", "after")[:2]
        boxes = [box for step in steps if (box := self.trace.box(element, step))]
        return math.dist(*boxes) if len(boxes) == 2 else 0

    @cached_property
    def hovering(self) -> list[int]:
        """What a surface had under the pointer before the press, and keeps there: a chart's crosshair."""
        return [
            index
            for index, tracked in enumerate(self.trace.elements)
            if tracked.in_handle and tracked.box and not self.engaged and self.roamed(index) > EXACT
        ]

    @cached_property
    def copy(self) -> int | None:
        """A new element of the item's size that is carried in its place. The item then only makes room."""
        ghost, own = self.follower, self.handle.box
        if ghost is None or own is None or self.is_splitter or self.trace.elements[ghost].box:
            return None
        held = self.trace.box(ghost, self.moves[-1])
        # A library may wrap each item, and copy the wrapper. A handle is a small part of its item.
        items = [item.box for item in self.trace.elements if item.box and item.box.holds(own.middle)]
        is_wrapper = held and any(math.dist(held[2:], box[2:]) <= EXACT for box in items)
        return ghost if held and (is_wrapper or math.dist(held[2:], own[2:]) <= THIN) else None

    def _is_related(self, element: int) -> bool:
        """Whether it is new, or began at the press. Other things may follow the pointer too."""
        box, own = self.trace.elements[element].box, self.handle.box
        if box is None or element == self.trace.detect or self.trace.elements[element].was_folded:
            return True
        on_track = own is not None and min(own.width, own.height) <= THIN and own.holds(box.middle)
        return on_track or box.gap(self.press.point) <= HIT_MARGIN

    @property
    def scrolled(self) -> Point | None:
        scroll = self.moves[-1].scroll
        return scroll if max(map(abs, scroll)) >= 1 else None

    @property
    def progress(self) -> str:
        """How a summary opens when the handle fell short."""
        if self.motion is None or self.motion.shape == "still":
            return "Did not move"
        if abs(self.motion.held) < 1:
            return "Went back to its start"
        return f"Stopped after {px(self.motion.held)} of {px(self.motion.asked)} px"
