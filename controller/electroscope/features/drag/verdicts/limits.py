"""Names the limit that holds a handle: a CSS rule, a prop, or the app's own arithmetic."""

import re

from electroscope.features.drag.verdicts.case import HIT_MARGIN, Case, Finding, px
from electroscope.features.drag.verdicts.css_values import BOUNDING_FUNCTION, unbounded
from electroscope.features.drag.verdicts.motion import EXACT, SAME, THIN, Motion
from electroscope.features.drag.verdicts.probes import REVERSAL_PX
from electroscope.features.drag.verdicts.trace import CssLimit, Range, Reading, Step, WrittenStyle
from electroscope.features.styles.cascade import INLINE

SIZE = {"x": "width", "y": "height"}
TRACKS = {"x": "grid-template-columns", "y": "grid-template-rows"}
NUDGE = 6
EITHER_BOUND = r"[lL]imit|[bB]ounds|[cC]onstraint"


class Limits:
    def __init__(self, case: Case, motion: Motion, at: Step) -> None:
        self.case, self.motion, self.at = case, motion, at
        self.travelled = motion.handle_at(at) or 0
        box = case.trace.box(motion.element, at)
        self.position = motion.position(box) if box else 0
        self.panes = self._panes()

    def _panes(self) -> dict[int, str]:
        """The elements with an edge at the handle, and the bound that the drag pushes each towards."""
        trace, axis = self.case.trace, self.motion.axis
        panes = {}
        for index in range(len(trace.elements)):
            box = trace.box(index, self.at)
            if box is None or (index == self.motion.element and self.case.handle.grip):
                continue
            start, end = (abs(edge - self.position) for edge in box.edges(axis))
            if min(start, end) <= HIT_MARGIN:
                panes[index] = "max" if (end < start) == (self.motion.sign > 0) else "min"
        # Of nested boxes with one edge, a bare `div` is the one that its author would not know by name.
        return dict(sorted(panes.items(), key=lambda pane: trace.elements[pane[0]].name == "div"))

    @property
    def written(self) -> list[WrittenStyle]:
        """The sizes that the app set on the panes, or on what holds them."""
        handle, elements = self.case.trace.box(self.motion.element, self.at), self.case.trace.elements
        around = [
            n for n, item in enumerate(elements) if handle and item.box and item.box.holds(handle.middle)
        ]
        return [style for style in self.case.inspection.written if style.element in (*self.panes, *around)]

    def size(self, element: int) -> float:
        box = self.case.trace.box(element, self.at)
        return box.size(self.motion.axis) if box else 0

    def is_resized(self, element: int) -> bool:
        before = self.case.trace.elements[element].box
        return before is not None and abs(before.size(self.motion.axis) - self.size(element)) > EXACT

    def finding(self, why: str, limit: dict[str, object]) -> Finding:
        axis = self.motion.axis
        opening = "Did not move"
        if abs(self.travelled) >= 1:
            opening = f"Stopped after {px(self.travelled)} of {px(self.motion.asked)} px"
        evidence: dict[str, object] = {"limit": limit, "stoppedAt": {axis: round(self.position, 1)}}
        if state := self.runaway_state() or self._held_state():
            evidence["state"] = state.model_dump(
                by_alias=True, include={"component", "path", "before", "value"}
            )
        return Finding("clamped", f"{opening}: {why}.", evidence)

    def _changed_state(self) -> list[Reading]:
        numbers = self.case.inspection.numbers
        return [n for n in numbers if n.before is not None and n.value != n.before]

    def _size_in_state(self, distance: float) -> Reading | None:
        """A number that is the size a pane would have, had the handle moved that far."""
        fitting = []
        for reading in self.case.inspection.numbers:
            for pane, bound in self.panes.items():
                box = self.case.trace.elements[pane].box
                start = box.size(self.motion.axis) if box else 0
                # State may leave out padding and borders, and a draft has no value before the press.
                before = start if reading.before is None else reading.before
                grown = (reading.value - before) * (1 if bound == "max" else -1)
                slack = self.motion.tolerance if distance else 0
                if (
                    start > 1
                    and abs(before - start) <= 2 * HIT_MARGIN * bool(distance) + 1
                    and abs(grown - distance) <= slack
                ):
                    fitting.append(reading)
        return min(fitting, key=lambda reading: reading.source != "state", default=None)

    def runaway_state(self) -> Reading | None:
        """A size in state that followed the pointer although the handle did not."""
        if self.motion.asked - self.travelled <= 2 * self.motion.tolerance:
            return None
        return self._size_in_state(self.motion.asked)

    def _held_state(self) -> Reading | None:
        shares = {style.value for style in self.written}
        as_share = (n for n in self._changed_state() if n.source == "state" and f"{n.value:g}%" in shares)
        return self._size_in_state(self.travelled if abs(self.travelled) >= 1 else 0) or next(as_share, None)

    def _lengths(self, style: WrittenStyle) -> list[float]:
        """What it may come to in pixels: a pane's share is one of some element around it."""
        trace, axis = self.case.trace, self.motion.axis
        length = re.fullmatch(r"(?:[\d.]+ [\d.]+ )?(-?[\d.]+)(px|%)", style.value)
        if not length or length[2] == "px":
            return [float(length[1])] if length else []
        own = trace.box(style.element, self.at)
        if not own or style.element not in self.panes or style.property != SIZE[axis]:
            return []
        around = [item.box.size(axis) for item in trace.elements if item.box and item.box.holds(own.middle)]
        return [whole * float(length[1]) / 100 for whole in around if whole > own.size(axis) + THIN]

    def overrun(self) -> str:
        """What went on while the handle stood, as the end of a sentence."""
        library = self.case.trace.code.library if self.case.trace.code else []
        if (state := self.runaway_state()) and state.component not in library:
            holder = self.case.as_written(state.component)
            return f", while `{holder}`'s {state.source} went on to {round(state.value, 1):g}"
        for style in self.written:
            lengths = self._lengths(style)
            sizes = [self.size(pane) for pane in self.panes if self.is_resized(pane) or pane == style.element]
            is_size = (
                style.property in (SIZE[self.motion.axis], "flex", "flex-basis") or style.property[:2] == "--"
            )
            if lengths and is_size and all(abs(a - b) > 2 * HIT_MARGIN for a in lengths for b in sizes):
                return f", while the app went on to set `{style.property}: {style.value}`"
        return ""

    @property
    def script_went_on(self) -> bool:
        """Whether the app still wrote sizes once the handle stood, so that the layout stopped it."""
        sized = {style.element for style in self.written}
        late = self.motion.samples[self.motion.stop + 2 :] or self.motion.samples[self.motion.stop + 1 :]
        return any(sized.intersection(sample.step.styled) for sample in late[-2:]) or bool(self.overrun())

    def _frees(self, limit: CssLimit) -> bool:
        """Whether lifting this limit, and nothing else, was seen to let the handle go on."""
        gain = limit.frees * self.motion.sign
        if limit.property == "flex-basis":
            return False  # No bound, but a rival of the size: see `overridden`.
        if limit.property == "flex-shrink":
            # Panes that overfill their row always give way a little, wherever a script stops them.
            return gain > EXACT and self.script_went_on and self._is_involved(limit)
        if gain < -EXACT:
            # A size that has run on beyond a limit holds the handle there on the way back, too.
            return limit.reached and self.motion.shape == "still" and bool(self.written)
        asked = bool(self.written or self._changed_state())
        return gain > 0.5 and (
            self._is_pushed(limit) or (asked and (self.script_went_on or self._is_involved(limit)))
        )

    def _is_involved(self, limit: CssLimit) -> bool:
        return limit.element in self.panes or self.is_resized(limit.element)

    def _is_pushed(self, limit: CssLimit) -> bool:
        # Whatever fills its parent is at `100%` of it, however free the parent is.
        return limit.reached and limit.value != "100%" and self.panes.get(limit.element) == limit.property[:3]

    def read_by_script(self) -> Finding | None:
        """Lifting the rule frees nothing, but a pane is exactly at it: a script may read its CSS."""
        limit = next(filter(self._is_pushed, self.case.inspection.limits), None)
        if limit is None:
            return None
        cited = self.case.cite(limit.element, limit.property, limit.value)
        evidence = self._css_evidence(limit.element, limit.property, limit.value)
        at = f"{self.case.name(limit.element)} is at its {cited}{self._prop_behind(limit)}"
        if self.script_went_on:
            return self.finding(f"{at}, though lifting that alone does not free it{self.overrun()}", evidence)
        return self.finding(f"no further size is set once {at}", evidence | {"byScript": True})

    def css(self) -> Finding | None:
        held = list(filter(self._frees, self.case.inspection.limits))
        if not held:
            return None
        limit = min(
            held,
            key=lambda it: (it.property == "flex-shrink", it.value == "auto", -it.frees * self.motion.sign),
        )
        name, size = self.case.name(limit.element), px(self.size(limit.element))
        cited = self.case.cite(limit.element, limit.property, limit.value)
        if limit.property == "flex-shrink":
            why = f"{name} is held at {size} px by {cited}, as its flex container has no more room"
        elif limit.frees * self.motion.sign < 0:
            why = f"{name} is held at {cited}, and the app's size is still {px(abs(limit.frees))} px past"
            return self.finding(f"{why} it", self._css_evidence(limit.element, limit.property, limit.value))
        elif limit.value == "auto":
            why = f"{name} cannot shrink below its content's {size} px, as it has {cited} and not 0"
        else:
            why = f"{name} reached {cited}" + ("" if f": {size}px`" in cited else f" at {size} px")
            why += self._prop_behind(limit)
        return self.finding(
            why + self.overrun(), self._css_evidence(limit.element, limit.property, limit.value)
        )

    def _prop_behind(self, limit: CssLimit) -> str:
        """The prop that an inline limit is named and valued after, as the end of a sentence."""
        rule = self.case.rule(limit.element, limit.property)
        for reading in self.case.inspection.numbers if rule and rule.selector == INLINE else ():
            is_named = reading.path.lower() == limit.property.replace("-", "")
            if (
                reading.source == "prop"
                and is_named
                and f"{reading.value:g}{reading.unit or 'px'}" == limit.value
            ):
                return f", from `{self.case.as_written(reading.component)}`'s prop `{reading.path}`"
        return ""

    def _css_evidence(self, element: int, name: str, value: str) -> dict[str, object]:
        rule = self.case.rule(element, name)
        return {
            "element": self.case.trace.elements[element].name,
            "property": name,
            "value": rule.value if rule else value,
            "size": round(self.size(element), 1),
            "rule": rule and rule.selector,
            "location": rule and rule.location,
        }

    def css_function(self) -> Finding | None:
        """A `clamp()` or `minmax()` in the rule that sizes a pane. Computed styles do not show these."""
        trace, axis = self.case.trace, self.motion.axis
        if not (self.written and self.script_went_on):
            return None
        suspects = [(pane, name) for pane in self.panes for name in (SIZE[axis], "flex-basis")]
        handle = trace.box(self.motion.element, self.at)
        around = [n for n, w in enumerate(trace.elements) if handle and w.box and w.box.holds(handle.middle)]
        suspects += [(element, TRACKS[axis]) for element in around if element != self.motion.element][:3]
        rules = [(element, self.case.rule(element, name)) for element, name in suspects]
        for element, rule in rules:
            if rule is None or rule.property not in (SIZE[axis], "flex-basis", TRACKS[axis]):
                continue
            gains = [self.case.trial(element, rule.property, value) for value in unbounded(rule.value)]
            if any(gain * self.motion.sign > EXACT for gain in gains):
                name, value = self._variable_behind(element, rule.value) or (rule.property, rule.value)
                why = f"{self.case.name(element)} is bounded by {self.case.cite(element, name, value)}"
                if name != rule.property and (call := BOUNDING_FUNCTION.search(rule.value)):
                    why += f", in the `{call[1]}()` of its `{rule.property}`"
                return self.finding(why + self.overrun(), self._css_evidence(element, name, value))
        return None

    def _variable_behind(self, element: int, value: str) -> tuple[str, str] | None:
        """The custom property in a value that takes the handle along when it is changed."""
        for name in dict.fromkeys(re.findall(r"var\((--[\w-]+)", value)):
            rule = self.case.rule(element, name)
            if rule is None or any(style.property == name for style in self.written):
                continue
            moves = [self.case.trial(element, name, f"calc({rule.value} {way} {NUDGE}px)") for way in "+-"]
            if any(abs(moved * self.motion.sign - NUDGE) <= SAME for moved in moves):
                return name, rule.value
        return None

    def overridden(self) -> Finding | None:
        """A rule that beats the size which the app writes: a `flex-basis`, or an `!important` size."""
        case, size = self.case, SIZE[self.motion.axis]
        bases = {limit.element: limit for limit in case.inspection.limits if limit.property == "flex-basis"}
        for pane in (style.element for style in self.written if style.property == size):
            if pane in bases:
                name, value = "flex-basis", bases[pane].value
            elif (rule := case.rule(pane, size)) and rule.selector != INLINE:
                name, value = size, rule.value
            else:
                continue
            cited = case.cite(pane, name, value)
            why = f"{case.name(pane)} is held at {px(self.size(pane))} px by {cited}"
            return self.finding(why + self.overrun(), self._css_evidence(pane, name, value))
        return None

    def prop(self, slack: float = EXACT) -> Finding | None:
        """A prop or state named like a bound, whose value a pane has reached."""
        announced = self.case.inspection.range
        if announced and announced.slider:
            # A slider's bounds are values, and the size of its track says nothing of them.
            at_an_end = abs(self.travelled) >= 1 and announced.now in (announced.min, announced.max)
            return self._slider(announced) if at_an_end else None
        for reading in sorted(self.case.inspection.numbers, key=lambda reading: reading.source != "prop"):
            for pane, bound in self.panes.items():
                if not re.search(rf"(^|[._]){bound}|{bound.title()}|{EITHER_BOUND}", reading.path):
                    continue
                if reading.value == 0 and not self.is_resized(pane):
                    continue  # Many a wrapper has no size.
                left = (reading.value - self.size(pane)) * (1 if bound == "max" else -1)
                in_pixels = reading.unit != "%" and -EXACT <= left <= slack
                as_announced = announced and reading.unit != "px" and abs(reading.value - announced.now) < 0.1
                if in_pixels or (as_announced and self._is_first(pane)):
                    shown = f"{reading.path}={reading.value:g}{reading.unit}"
                    return self.finding(
                        f"{self.case.name(pane)} reached {px(self.size(pane))} px, at the limit that "
                        f"`{self.case.as_written(reading.component)}`'s {reading.source} `{shown}` sets",
                        {
                            "component": reading.component,
                            reading.source: reading.path,
                            "value": reading.value,
                        },
                    )
        return None

    def _slider(self, announced: Range) -> Finding:
        bound = {announced.min: "min", announced.max: "max"}.get(announced.now)
        if bound is None:
            why = f"the app lets the value of {self.case.title} go no further than {announced.now:g}"
            return self.finding(why, {"value": announced.now})
        why = f"{self.case.title} is at its `aria-value{bound}` of {announced.now:g}"
        return self.finding(why, {bound: announced.now})

    def _fence(self) -> int | None:
        """An element around the handle, whose edge the handle has come up to."""
        trace, axis, ahead = self.case.trace, self.motion.axis, self.motion.sign > 0
        own = trace.box(self.motion.element, self.at)
        for index, tracked in enumerate(trace.elements):
            box = tracked.box
            if not (own and box and box == trace.box(index, self.at) and box.holds(own.middle)):
                continue
            gap = abs(box.edges(axis)[ahead] - own.edges(axis)[ahead])
            if gap <= EXACT and box.size(axis) > own.size(axis):
                return index
        return None

    def _is_first(self, pane: int) -> bool:
        """A separator announces the size of the pane before it."""
        before = (self.panes[pane] == "max") == (self.motion.sign > 0)
        return before != (self.case.inspection.direction == "rtl" and self.motion.axis == "x")

    def declared(self) -> Finding | None:
        """A limit that the page itself states."""
        return self.css() or self.css_function() or self.prop() or self.read_by_script()

    def computed(self) -> Finding:
        """A limit that is known to be there, and lives in the app's code."""
        case, inspection = self.case, self.case.inspection
        if inspection.range and inspection.range.slider and not self.overrun():
            return self._slider(inspection.range)
        # An app that ignores sizes out of range stops up to one move short of its limit.
        if self.motion.is_at_a_step(self.travelled) and (near := self.prop(self.motion.stride)):
            return near
        resized = [pane for pane in self.panes if self.is_resized(pane)]
        resized = resized or [
            n for n in self.panes if case.is_splitter and not case.trace.elements[n].in_handle
        ]
        styled = [pane for pane in resized if any(style.element == pane for style in inspection.written)]
        state = self._held_state()
        sized = [pane for pane in resized if state and abs(self.size(pane) - state.value) <= HIT_MARGIN]
        pane = next(iter(sized or styled or resized), None)
        where = f"{case.title} stays at {self.motion.axis} = {px(self.position)}"
        limit: dict[str, object] = {}
        if pane is not None:
            where = f"{case.name(pane)} stays at {px(self.size(pane))} px"
            limit = {"element": case.trace.elements[pane].name, "size": round(self.size(pane), 1)}
        if self.script_went_on:
            return self.finding(f"the layout gives no more room and {where}{self.overrun()}", limit)
        announced = inspection.range
        if state and state.component not in case.code.library:
            holder = case.as_written(state.component)
            why = f"`{holder}` holds its {state.source} `{state.path}` at {round(state.value, 1):g}"
            limit |= {"component": state.component, state.source: state.path, "value": state.value}
        elif announced and announced.now in (announced.min, announced.max):
            bound = "min" if announced.now == announced.min else "max"
            why = f"{case.title} is at its `aria-value{bound}` of {announced.now:g}"
        elif pane is None and (fence := self._fence()) is not None:
            why = f"the script{self._mover()} keeps it inside {case.name(fence)}"
            limit |= {"inside": case.trace.elements[fence].name}
        elif style := next((s for s in inspection.written if s.element == pane), None):
            why = f"the script{self._mover()} holds its inline style at `{style.property}: {style.value}`"
        elif any(step.styled for step in case.trace.steps):
            why = f"the script{self._mover()} lets it go no further"
        else:
            return self.finding(f"{where}; no CSS limit that was lifted frees it", limit)
        return self.finding(f"{where}, because {why}", limit)

    def _mover(self) -> str:
        """Follows "the script": where the listener for the moves is."""
        heard = sorted(self.case.heard(self.case.moves[-1], "move"), key=lambda listener: not listener.added)
        return self.case.where(heard[0]) if heard and (heard[0].added or len(heard) == 1) else ""

    def is_between_steps(self) -> bool:
        """A handle that kept pace, then stopped where the pointer never stood, was stopped by arithmetic."""
        motion = self.motion
        return motion.held > 1.5 * motion.stride and not motion.is_at_a_step(motion.held)

    def answers_reversal(self) -> bool:
        """Whether the handle came back with the pointer, and then stopped at the same place again."""
        trace, motion = self.case.trace, self.motion
        back, again = trace.during("reverse"), trace.during("return")
        if not back or not again:
            return False
        retreat = motion.held - (motion.handle_at(back[-1]) or 0)
        returned = abs((motion.handle_at(again[-1]) or 0) - motion.held) <= EXACT
        allowed = max(REVERSAL_PX[0], min(motion.asked, motion.held) - motion.pointer_at(back[-1]))
        return returned and EXACT < retreat <= max(allowed + motion.tolerance, motion.grid or 0)
