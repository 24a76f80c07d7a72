"""Compares an element's movement with the pointer's, along one axis."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from electroscope.core.geometry import Axis, Rect
from electroscope.features.drag.verdicts.trace import Step, Trace

EXACT = 1.5
"""Rounding to whole pixels, percentages and device pixels stays below this."""
SAME = 0.75
THIN = 24
MIN_TOLERANCE = 4
MAX_THRESHOLD = 10
"""The longest distance that is taken for a library's start threshold."""
MAX_SNAP = 40
MIN_PITCH = 4
MIN_ECHOES = 3
RATE_SLACK = 0.03
"""Sizes kept as shares of a container are off by this much where the handles' own width is left out."""
STEP_SLACK = 0.15

Shape = Literal["still", "follows", "grid", "snaps", "stalls", "inverted", "jumps", "scaled", "unclear"]


class Sample(NamedTuple):
    pointer: float
    handle: float
    step: Step

    @property
    def error(self) -> float:
        return self.handle - self.pointer


@dataclass
class Motion:
    """Distances are from the press, and positive in the direction of the drag."""

    trace: Trace
    element: int
    axis: Axis

    @cached_property
    def sign(self) -> int:
        start = self.trace.steps[0].point.on(self.axis)
        offsets = [step.point.on(self.axis) - start for step in self.trace.during("down", "move")]
        return -1 if (offsets[-1] or max(offsets, key=abs)) < 0 else 1

    def pointer_at(self, step: Step) -> float:
        return self.sign * (step.point.on(self.axis) - self.trace.steps[0].point.on(self.axis))

    def position(self, box: Rect) -> float:
        """Where a box is: its middle, or the pressed edge of a pane that is resized by its edge."""
        tracked = self.trace.elements[self.element]
        if tracked.box is None or tracked.grip == "item" or tracked.box.size(self.axis) <= THIN:
            return box.middle.on(self.axis)
        press = self.trace.steps[0].point.on(self.axis)
        start, end = tracked.box.edges(self.axis)
        if min(abs(press - start), abs(press - end)) > THIN:
            return box.middle.on(self.axis)
        return box.edges(self.axis)[abs(press - end) < abs(press - start)]

    def handle_at(self, step: Step) -> float | None:
        before, now = self.trace.elements[self.element].box, self.trace.box(self.element, step)
        return (
            None
            if before is None or now is None
            else self.sign * (self.position(now) - self.position(before))
        )

    @cached_property
    def samples(self) -> list[Sample]:
        return [
            Sample(self.pointer_at(step), handle, step)
            for step in self.trace.during("move")
            if (handle := self.handle_at(step)) is not None
        ]

    @property
    def asked(self) -> float:
        return self.pointer_at(self.trace.during("move")[-1])

    @property
    def reach(self) -> float:
        return max(abs(self.pointer_at(step)) for step in self.trace.during("move"))

    @property
    def held(self) -> float:
        return self.samples[-1].handle if self.samples else 0

    @property
    def released(self) -> float | None:
        return next((self.handle_at(step) for step in self.trace.during("up")), None)

    @cached_property
    def tolerance(self) -> float:
        """An app that puts the handle's edge at the pointer shifts it by up to its own thickness."""
        box = self.trace.elements[self.element].box
        if box is None or box.size(self.axis) > THIN:
            return MIN_TOLERANCE
        return max(MIN_TOLERANCE, box.size(self.axis) + min(box.gap(self.trace.steps[0].point), THIN) + 1)

    @cached_property
    def stop(self) -> int:
        """The first sample from which the handle moved no more."""
        moving = [n for n, sample in enumerate(self.samples) if abs(sample.handle - self.held) > SAME]
        return moving[-1] + 1 if moving else 0

    @property
    def was_seen_to_stop(self) -> bool:
        """With only a move or two, a handle that fell short may as well be slow as held."""
        return bool(self.on_the_way) or self.stop < len(self.samples) - 1

    @cached_property
    def on_the_way(self) -> list[Sample]:
        """The samples at rest in which the handle had started and not yet stopped."""
        return [s for s in self.samples[: self.stop] if s.step.settled and abs(s.handle) > SAME]

    @cached_property
    def offset(self) -> float:
        """How far from the pointer the handle was once it had started."""
        if self._echo is not None:
            return self._echo
        return self.on_the_way[0].error if self.on_the_way else 0

    @cached_property
    def _echo(self) -> float | None:
        """The offset at which the handle went through the pointer's own positions, however late.

        On a busy machine even a rest can end before the app has caught up.
        """
        moved = [(n, s.handle) for n, s in enumerate(self.samples[: self.stop]) if abs(s.handle) > SAME]
        if len({round(handle) for _, handle in moved}) < MIN_ECHOES:
            return None
        pointers = [sample.pointer for sample in self.samples]
        # A listener that was on the window before ours has answered a move when we measure the one before.
        standing = [one for one in self.trace.listeners if one.on == "window" and not one.added]
        ahead = 1 + any(one.kind == "move" for one in standing)
        offsets = [moved[0][1] - pointer for pointer in pointers[: moved[0][0] + ahead]]
        # Even strides let several fit. The last sample was waited for longest.
        for offset in sorted(offsets, key=lambda by: (abs(by - self.samples[-1].error) > SAME, abs(by))):
            if all(any(abs(h - offset - p) <= SAME for p in pointers[: n + ahead]) for n, h in moved):
                return offset
        return None

    @property
    def ratio(self) -> float:
        """Handle pixels for each pointer pixel, while it moved."""
        moving = [*self.on_the_way, *([self.samples[-1]] if self.stop == len(self.samples) - 1 else [])]
        moving = moving if len(moving) > 1 else self.samples[: max(self.stop, 1)]
        first, last = moving[0], moving[-1]
        span = last.pointer - first.pointer
        return (last.handle - first.handle) / span if span else last.handle / (last.pointer or 1)

    @property
    def is_steady(self) -> bool:
        """Whether one ratio explains the samples at rest."""
        return all(
            abs(b.handle - a.handle - self.ratio * (b.pointer - a.pointer)) <= 3
            for a, b in pairwise(self.on_the_way)
        )

    @property
    def stride(self) -> float:
        pointers = [0, *(sample.pointer for sample in self.samples)]
        return max(abs(b - a) for a, b in pairwise(pointers))

    def is_at_a_step(self, handle: float) -> bool:
        """Whether the pointer once stood there: the mark of a handle that was let go, rather than held."""
        return any(abs(handle - sample.pointer - self.offset) < 1 for sample in self.samples)

    @property
    def was_let_go(self) -> bool:
        """Whether it ended at a step. One that made a single move has shown no offset, and may have any."""
        at_first = self.stop == 0 and any(abs(s.error) <= self.tolerance for s in self.samples[:1])
        return at_first or self.is_at_a_step(self.held)

    @cached_property
    def grid(self) -> float | None:
        """The pitch, if the handle moves in whole jumps and stays within one of the pointer."""
        samples = self.samples
        places = [0.0, *(sample.handle for sample in samples)]
        jumps = [abs(b - a) for a, b in pairwise(places) if abs(b - a) > SAME]
        # The first jump is onto the grid, from wherever the handle began.
        jumps = jumps[1:] or jumps
        echoes = all(abs(s.handle) <= SAME or self.is_at_a_step(s.handle) for s in samples[: self.stop])
        if not jumps or (
            echoes and self._kept_pace() and self._is_benign(self.offset) and not self._waited()
        ):
            return None
        # The last jump may be cut short by a limit.
        jumps = jumps[:-1] if len(jumps) > 3 else jumps
        rests = [-sample.error for sample in samples[: self.stop] if sample.step.settled]
        widest = max(*rests, *(sample.error for sample in samples), MIN_PITCH)
        for pitch in (min(jumps) / parts for parts in range(1, int(min(jumps) / widest) + 1)):
            if all(abs(jump - round(jump / pitch) * pitch) <= 0.5 for jump in jumps):
                return pitch
        return None

    def _waited(self) -> bool:
        """Whether the handle stood, well into the drag and for longer than a slow render, and went on."""
        stood = 0
        for a, b in pairwise(self.samples[: self.stop]):
            stood = stood + 1 if abs(b.handle - a.handle) <= SAME else 0
            if b.pointer > MAX_THRESHOLD + self.stride and (stood >= 3 or (stood and b.step.settled)):
                return True
        return False

    def _ends_right_by_chance(self) -> bool:
        """A handle that was wrong from its first move can still cross the pointer, or meet a limit there."""
        first = self.samples[0]
        strayed = any(s.step.settled and abs(s.error) > 2 * self.tolerance for s in self.samples)
        return abs(first.handle) > SAME and first.error > EXACT and strayed

    def _is_threshold(self, offset: float) -> bool:
        """Whether a lag is the distance that the pointer went before the drag was recognised."""
        idle = [0, *(s.pointer for s in takewhile(lambda s: abs(s.handle) <= SAME, self.samples))]
        waited = [b for a, b in pairwise(idle) if a <= MAX_THRESHOLD]
        return bool(waited) and -max(*waited, MAX_THRESHOLD) - EXACT <= offset < 0

    def _is_benign(self, offset: float) -> bool:
        return abs(offset) <= self.tolerance or self._is_threshold(offset)

    @cached_property
    def _is_monotonic(self) -> bool:
        return all(b.pointer >= a.pointer for a, b in pairwise(self.samples))

    def _kept_pace(self) -> bool:
        """Whether, until its last move, the handle either stood or kept its distance from the pointer."""
        if self._echo is not None:
            return True
        previous = 0.0
        for sample in self.samples[: self.stop]:
            off = sample.error - self.offset
            slack = (EXACT if self.on_the_way else self.tolerance) + RATE_SLACK * abs(sample.pointer)
            stood, previous = abs(sample.handle - previous) <= SAME, sample.handle
            # A step that was not waited for may lag, but it cannot be ahead.
            if not stood and (
                abs(off) > slack if sample.step.settled else self._is_monotonic and off > slack
            ):
                return False
        return True

    def _is_still(self) -> bool:
        places = [sample.handle for sample in self.samples]
        # A handle that thickens while it is pressed shifts a little, at once.
        shift = self.handle_at(self.trace.steps[0]) or 0
        return all(abs(place) <= SAME or (abs(place - shift) <= SAME and abs(shift) <= 4) for place in places)

    def _is_inverted(self) -> bool:
        moved = [s for s in self.samples[: self.stop + 1] if abs(s.handle) > SAME]
        turns = [
            (b.handle - a.handle) * (b.pointer - a.pointer)
            for a, b in pairwise(moved)
            if abs(b.handle - a.handle) > SAME
        ]
        if len(turns) > 1:
            backwards = sum(turn < 0 for turn in turns) >= 0.8 * len(turns)
            return backwards and max(abs(sample.handle) for sample in moved) > 3
        return self.held < -3 and moved[0].handle < 0 and -moved[0].handle <= 3 * abs(moved[0].pointer)

    @cached_property
    def shape(self) -> Shape:
        if self._is_still():
            return "still"
        last = self.samples[-1]
        if last.step is not self.trace.during("move")[-1]:
            return "unclear"
        if abs(last.error) <= EXACT and not self._ends_right_by_chance():
            return "follows"
        if not last.step.settled:
            return "unclear"
        if self._is_inverted():
            return "inverted"
        if self.grid:
            return "grid" if abs(last.error) < self.grid else "stalls"
        if not self._kept_pace():
            return self._uneven_shape()
        if not self._is_benign(self.offset):
            return "jumps" if self._is_monotonic or len(self.on_the_way) > 1 else "unclear"
        return self._last_move_shape()

    def _ends_near(self) -> bool:
        error, offset = self.samples[-1].error, self.offset if self._is_benign(self.offset) else 0
        slack = MIN_TOLERANCE if self.on_the_way else self.tolerance
        return min(abs(error), abs(error - offset)) <= slack + RATE_SLACK * abs(self.asked)

    def _uneven_shape(self) -> Shape:
        if self._ends_near() and not self._ends_right_by_chance():
            return "follows"
        if all(
            abs(s.handle) <= SAME or any(abs(s.handle - t.pointer) < 1 for t in self.samples)
            for s in self.samples
        ):
            return "unclear"  # It only ever stood where the pointer had been: throttled, or slow.
        has_stood = self.stop < len(self.samples) - 2 and self.held > 2 * MAX_THRESHOLD
        # A slider's steps keep it a little off the pointer, and so does where its thumb was pressed.
        kept_near = all(abs(s.error) <= self.tolerance for s in self.on_the_way)
        if has_stood and self.on_the_way and kept_near:
            return "stalls" if abs(self.ratio - 1) <= STEP_SLACK and self._is_monotonic else "scaled"
        return "scaled"

    def _last_move_shape(self) -> Shape:
        """The handle kept pace, and what is left to explain is where it ended."""
        short = self.offset - self.samples[-1].error
        leap = self.samples[self.stop].error - self.offset
        lately = self.on_the_way[-1].error if self.on_the_way and self._echo is None else self.offset
        sudden = abs(self.samples[-1].error - lately) > self.tolerance
        still_moving = self.stop == len(self.samples) - 1 and not sudden
        if abs(short) <= EXACT or (still_moving and self._ends_near()):
            return "follows"
        if self.held < -self.tolerance or (
            leap > self.tolerance and self.stop == 0 and len(self.samples) > 1
        ):
            return "snaps" if self.toggles_a_pane else "jumps" if self._is_monotonic else "unclear"
        if leap > self.tolerance and not self.on_the_way and self.stop > 1 and abs(short) < self.held:
            return "snaps"
        if short > 0:
            return "stalls" if self._is_monotonic else "unclear"
        if self.toggles_a_pane or (
            self.stop > 1 and (-short <= MAX_SNAP or self.stop < len(self.samples) - 1)
        ):
            return "snaps"
        return "follows" if -short <= self.tolerance else "scaled"

    @property
    def toggles_a_pane(self) -> bool:
        """Whether a pane was collapsed to nothing, or opened from nothing."""
        end = self.samples[-1].step
        for index, tracked in enumerate(self.trace.elements):
            now = self.trace.box(index, end)
            if tracked.box and now:
                sizes = sorted([tracked.box.size(self.axis), now.size(self.axis)])
                if sizes[0] <= 1 and abs(sizes[1] - self.held) <= self.tolerance:
                    return True
        return False
