"""Verdicts on simulated splitters, over far more distances, limits and lags than the gallery can run."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from electroscope.core.geometry import Point, Rect
from electroscope.features.drag.verdicts import written
from electroscope.features.drag.verdicts.case import Case
from electroscope.features.drag.verdicts.diagnose import diagnose
from electroscope.features.drag.verdicts.probes import next_reversal, way_back
from electroscope.features.drag.verdicts.trace import Inspection, Listener, Step, Trace, Tracked
from electroscope.features.input.path import plan, stages

PRESS = Point(2003, 250)
HANDLE = Rect(2000, 0, 6, 500)

examples = settings(max_examples=100, derandomize=True, deadline=None)
signs = st.sampled_from([1, -1])
distances = st.integers(30, 700)
lags = st.integers(0, 2)


def verdict_of(respond, distance, sign=1, lag=0, steps=15, busy=False):
    """Drags a handle that stands at `respond(pointer's distance)`, `lag` steps late unless waited for."""
    path = plan([PRESS, PRESS.shifted("x", sign * distance)], steps)
    shown = [0] * (lag + 1)

    def step(phase, point, settled=True):
        shown.append(respond(sign * (point.x - PRESS.x)) if phase != "down" else 0)
        if settled and not (busy and phase == "move" and point != path[-1]):
            shown.extend(shown[-1:] * lag)
        box = HANDLE._replace(x=HANDLE.x + sign * shown[-1 - lag])
        held = {"heard": [0 if phase == "down" else 1], "listening": [1]} if phase != "up" else {}
        return Step(phase=phase, **point._asdict(), events=["sent"], settled=settled, boxes={0: box}, **held)

    trace = Trace(
        viewport=Point(4000, 500),
        elements=[Tracked(name="div.handle", box=HANDLE, grip="splitter", axis="x")],
        listeners=[
            Listener(on="div.handle", element=0, kind="down", type="mousedown"),
            Listener(on="document", kind="move", type="mousemove", added=True),
        ],
        steps=[
            step("down", PRESS),
            *(step("move", p, p == stage[-1]) for stage in stages(path) for p in stage),
        ],
        handle=0,
        aimed=0,
        pressed=0,
        inspection=Inspection(),
    )
    diagnose(held := Case(trace))
    if held.wants.reversal:
        while point := next_reversal(Case(trace)):
            trace.steps.append(step("reverse", point))
        trace.steps += [step("return", point) for point in way_back(Case(trace))]
    trace.steps.append(step("up", path[-1]))
    return diagnose(Case(trace)).verdict


@examples
@given(st.integers(4, 700), signs, lags, st.integers(-3, 3), st.integers(1, 40))
def test_a_handle_that_follows_is_ok(distance, sign, lag, offset, steps):
    verdict = verdict_of(lambda d: d + offset, distance, sign, lag, steps)
    assert verdict == "ok" or (verdict == "unknown" and (steps < 4 or distance < 10))


@examples
@given(distances, signs, lags, st.integers(1, 10))
def test_a_start_threshold_is_not_drift(distance, sign, lag, threshold):
    assert verdict_of(lambda d: max(0, d - threshold), distance, sign, lag) == "ok"


@examples
@given(st.integers(100, 700), signs, st.sampled_from([5, 8, 10, 16, 20, 25, 32, 50]))
def test_a_grid_is_not_a_fault(distance, sign, pitch):
    assert verdict_of(lambda d: round(d / pitch) * pitch, distance, sign) == "ok"


@examples
@given(st.integers(0, 400), st.integers(11, 300), signs, lags, st.integers(-3, 3))
def test_a_limit_anywhere_on_the_way_is_clamped(room, beyond, sign, lag, offset):
    assert verdict_of(lambda d: min(room, d + offset), room + beyond, sign, lag) == "clamped"


@examples
@given(st.integers(60, 400), st.integers(60, 200), signs, st.integers(1, 2), st.integers(-3, 3))
def test_an_app_that_lags_even_at_rests_is_not_called_drift(room, beyond, sign, lag, offset):
    distance = room + beyond
    assert verdict_of(lambda d: d + offset, distance, sign, lag, busy=True) == "ok"
    assert verdict_of(lambda d: min(room, d + offset), distance, sign, lag, busy=True) == "clamped"


@examples
@given(st.integers(0, 200), st.integers(60, 300), signs)
def test_an_app_that_ignores_sizes_out_of_range_is_clamped(room, beyond, sign):
    accepted = [0]

    def respond(d):
        accepted.extend([d] if d <= room else [])
        return accepted[-1]

    assert verdict_of(respond, room + beyond, sign) == "clamped"


@examples
@given(st.integers(60, 700), signs, lags, st.sampled_from([0.25, 0.5, 0.8, 1.25, 1.5, 2, 3]))
def test_a_wrong_rate_is_drift(distance, sign, lag, rate):
    assert verdict_of(lambda d: d * rate, distance, sign, lag) == "drift"


@examples
@given(st.integers(100, 300), signs, st.integers(40, 400))
def test_a_wrong_rate_is_drift_even_up_to_a_limit(distance, sign, room):
    assert verdict_of(lambda d: min(2 * d, room), distance, sign) == "drift"


@examples
@given(distances, signs, lags, st.integers(12, 200), signs)
def test_a_jump_is_drift(distance, sign, lag, jump, way):
    assert verdict_of(lambda d: d + way * jump, distance, sign, lag) == "drift"


@examples
@given(distances, signs, lags, st.integers(5, 900))
def test_the_wrong_way_is_inverted_even_up_to_a_limit(distance, sign, lag, room):
    assert verdict_of(lambda d: max(-room, -d), distance, sign, lag) == "inverted"


@examples
@given(st.integers(100, 700), signs, st.integers(0, 80))
def test_a_drag_that_the_app_drops_is_not_called_a_limit(distance, sign, after):
    seen = []

    def respond(d):
        seen.append(d)
        return max([0, *(value for value in seen[:15] if value <= after)])

    assert verdict_of(respond, distance, sign) == "unknown"


@pytest.mark.parametrize("steps", [1, 2, 3, 4, 15, 60])
def test_a_path_has_the_steps_asked_for_and_ends_exactly(steps):
    path = plan([Point(10.5, 20), Point(310.25, 220)], steps)
    assert len(path) == steps
    assert path[-1] == (310.25, 220)
    assert [point for stage in stages(path) for point in stage] == path


def test_a_path_passes_through_each_waypoint_and_never_stands_still():
    path = plan([Point(0, 0), Point(100, 0), Point(100, 0), Point(100, 7), Point(0, 0)], 10)
    assert [point for point in path if point in [(100, 0), (100, 7), (0, 0)]] == [(100, 0), (100, 7), (0, 0)]
    assert all(a != b for a, b in pairwise(path))


def test_a_drag_of_no_length_still_moves_once():
    assert plan([Point(5, 5), Point(5, 5)], 15) == [(5, 5)]


def test_a_function_takes_no_listeners_away():
    text = 'function drag(event) {}\nnotes.filter((note) => note.shown);\ncreate(list, { filter: ".row" });'
    declared = written.declared_in({"list.js": text}, set())
    assert [item.location for item in declared if written.may_take_listeners_away(item)] == ["list.js:3"]
