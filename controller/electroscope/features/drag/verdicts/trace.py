"""What the page agent records of a drag. Elements and listeners are referred to by their index."""

# ruff: noqa: RUF012 (it cannot see that a base class from another file is pydantic's)

from collections.abc import Callable
from typing import Literal

from electroscope.core.geometry import Axis, Point, Rect
from electroscope.features.drag.verdicts.authored import AppCode, Recorded

Phase = Literal["down", "move", "reverse", "return", "across", "up", "after"]
"""While the button is held, `reverse` and `return` probe a limit, and `across` the other axis. `after` moves
once it is released."""


class Tracked(Recorded):
    name: str
    tag: str = "div"
    component: str | None = None
    box: Rect | None = None
    """Before the press. None for an element that appeared later."""
    grip: Literal["splitter", "item"] | None = None
    """What kind of handle it looks like."""
    axis: Axis | None = None
    touched: bool = False
    """Whether the app wrote one of its attributes during the drag."""
    in_handle: bool = False

    @property
    def was_folded(self) -> bool:
        """Whether it lay inside the handle with no area, as a chart's band does between two sweeps."""
        return self.in_handle and self.box is not None and min(self.box[2:]) == 0


class Listener(Recorded):
    on: str
    element: int | None = None
    """None for the window, the document and the body, which hear everything."""
    kind: Literal["down", "move", "up", "leave", "over", "drop"]
    type: str
    added: int = 0
    """How many of these came with the press."""

    @property
    def event(self) -> str:
        """The DOM event, also for a React prop such as `onMouseDown`."""
        return self.type.lower().removeprefix("on")


class Step(Recorded):
    """One event that was sent, what the page received, and the page as it was before the next one."""

    phase: Phase
    x: float
    y: float
    events: list[str] = []
    target: str | None = None
    frame: str | None = None
    """The frame under the pointer, for a step that the page did not receive."""
    captured: bool = False
    heard: list[int] = []
    blocks: list[int] = []
    listening: list[int] = []
    """At a rest, the move listeners from the press that are still there."""
    settled: bool = False
    """Whether the page had come to rest. Any other step may show it lagging."""
    boxes: dict[int, Rect | None] = {}
    """Only those that differ from before the press."""
    replaced: list[int] = []
    styled: list[int] = []
    """The elements whose inline style the app changed in this step."""
    scroll: Point = Point(0, 0)
    commits: int = 0
    errors: int = 0
    """Like `commits`, a count since the press."""

    @property
    def point(self) -> Point:
        return Point(self.x, self.y)


class PageError(Recorded):
    message: str
    stack: str = ""
    during: str | None = None
    """The event whose handler threw, or scheduled what threw. None if the drag may not be the cause."""
    late: bool = False
    location: str | None = None


class Block(Recorded):
    """A handler's call that keeps an event, or those that would follow it, from other listeners."""

    call: Literal["stopPropagation", "stopImmediatePropagation", "preventDefault"]
    event: str
    by: str
    silenced: list[int] = []
    """The listeners that a stopped event did not get to."""
    stack: str = ""
    location: str | None = None


class DragOver(Recorded):
    target: str
    accepted: bool
    effect_allowed: str | None = None
    drop_effect: str | None = None


class NativeDrag(Recorded):
    source: str
    what: Literal["selection", "draggable", "image", "link"]
    prevented: bool = False
    over: DragOver | None = None
    dropped: str | None = None


class CssLimit(Recorded):
    element: int
    property: str
    value: str
    frees: float = 0
    """How far the handle moves when this one property is lifted."""
    reached: bool = False


class WrittenStyle(Recorded):
    element: int
    property: str
    value: str
    inert: bool = False
    """Whether it is an offset on an element with `position: static`."""


class Range(Recorded):
    now: float
    min: float | None = None
    max: float | None = None
    slider: bool = False
    others: list[float] = []
    """The values of a slider's other thumbs."""


class Reading(Recorded):
    """A number in a React component's props or state."""

    component: str
    source: Literal["prop", "state"]
    path: str
    value: float
    unit: str = ""
    before: float | None = None


class Inspection(Recorded):
    """A closer look, taken only when the handle is not where the pointer is."""

    limits: list[CssLimit] = []
    written: list[WrittenStyle] = []
    range: Range | None = None
    numbers: list[Reading] = []
    direction: str = "ltr"
    scale: float = 1


class Rule(Recorded):
    """The CSS declaration that wins for a property."""

    property: str
    value: str
    selector: str
    location: str | None = None
    written_at: str | None = None
    """For a style that is in no file, the one line of the app's that spells it out."""


class Trial(Recorded):
    """How far the handle moved while a property was given another value."""

    element: int
    property: str
    value: str
    moved: float


class Painting(Recorded):
    """A canvas, against what it showed before the press."""

    changed: Rect | None = None
    shift: Point | None = None
    """The movement that explains the change, if one does."""
    still: bool = False
    """Whether it is as it was after the drag's first, short moves."""


class Trace(Recorded):
    viewport: Point
    elements: list[Tracked] = []
    listeners: list[Listener] = []
    steps: list[Step]

    handle: int | None = None
    """The element that the caller named, else the handle that was pressed, else whatever was."""
    aimed: int | None = None
    pressed: int | None = None
    nearby: int | None = None
    detect: int | None = None
    region: int | None = None
    target: str | None = None
    """What lay under the drag's end before the press."""
    on_handle: bool = True
    cursor: str = "auto"
    inert: bool = False
    """Whether the named or nearby handle has `pointer-events: none`."""
    pseudo: str = ""
    """The `::before` or `::after` of a pressed element that holds the handle."""
    absent: bool = False
    """Whether the press would not hit that handle even with nothing over it."""
    clipper: int | None = None
    """The ancestor whose `overflow` cuts the handle off at the press."""
    scaler: WrittenStyle | None = None
    """The nearest style that scales the handle."""
    disabled: bool = False
    resize_corner: bool = False
    canvas: bool = False
    range_input: Range | None = None
    vain_listeners: list[str] = []
    """`touchstart`, or `dragstart` on a handle that is not `draggable`."""
    free_point: dict[str, float] | None = None
    listeners_known: bool = True
    selection: str = ""
    """The text that was selected before the press."""
    selected: bool = False
    selected_text: str = ""
    in_text: bool = False

    reached: dict[Literal["handle", "window"], list[str]] = {}
    """The types of press event that got as far as each."""
    errors: list[PageError] = []
    blocks: list[Block] = []
    native: NativeDrag | None = None
    changed: list[str] = []
    added: list[str] = []
    """What is newly drawn at the drag's end."""
    removed: list[str] = []
    outcome: str | None = None
    """A changed element that may be the work of a drop: no ticking text, nor marks of being carried."""
    readout: tuple[str, str] | None = None
    """The value that a knob or a scrubbed label shows, before and after."""
    rearranged: str | None = None
    other_list: str | None = None
    """A list like the item's own, under the drag's end, if the item is still in its own."""
    zone_changed: str | None = None
    value: tuple[str, str] | None = None

    inspection: Inspection | None = None
    rules: dict[str, Rule | None] = {}
    """By an element's index and a property, with a space between. None where no rule sets it."""
    trials: list[Trial] = []
    code: AppCode | None = None
    paintings: list[Painting] = []
    unseen_work: list[str] = []
    """What followed the release outside the page's elements, such as `ipc`."""

    def box(self, element: int, step: Step) -> Rect | None:
        return step.boxes.get(element, self.elements[element].box)

    def place(self, in_window: Callable[[Rect], Rect]) -> None:
        """Turns a frame's coordinates into its window's."""
        for tracked in self.elements:
            tracked.box = tracked.box and in_window(tracked.box)
        for step in self.steps:
            step.x, step.y, *_ = in_window(Rect(step.x, step.y, 0, 0))
            step.boxes = {index: box and in_window(box) for index, box in step.boxes.items()}
        if self.free_point:
            free = in_window(Rect(self.free_point["x"], self.free_point["y"], 0, 0))
            self.free_point = {"x": free.x, "y": free.y}

    def during(self, *phases: Phase) -> list[Step]:
        return [step for step in self.steps if step.phase in phases]
