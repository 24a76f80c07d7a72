"""The app's call of a library, and what it passes, read from text whose names are in no list."""

import pytest

from electroscope.features.drag.verdicts import library_calls
from electroscope.features.drag.verdicts.authored import AppCode, Setting
from electroscope.features.drag.verdicts.case import Case, Finding
from electroscope.features.drag.verdicts.handover import fitted, handed_over
from electroscope.features.drag.verdicts.trace import Trace

STEPS = [{"phase": "down", "x": 5, "y": 5, "events": ["pointerdown"]}, {"phase": "move", "x": 90, "y": 5}]
OTHER_FILES = {
    f"/src/{n}.js": 'import plot from "plot";\nplot("#chart", { wobble: false });' for n in range(5)
}


def told(text, **held):
    card = {"name": "div#note.card", "box": [0, 0, 50, 50]}
    trace = Trace.model_validate({"viewport": [800, 600], "steps": STEPS, "elements": [card], "handle": 0})
    calls, options = library_calls.around(trace, OTHER_FILES | {"/src/a.jsx": text}, set(), {"tug"})
    settings = [Setting(name=name, value=value, side="handle") for name, value in held.items()]
    trace.code = AppCode(calls=calls, options=options, held=settings)
    finding = Finding("unknown", "Still.")
    finding = handed_over(Case(trace), fitted(Case(trace), finding) or finding)
    return finding and finding.summary


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'import Tug from "tug";\nnew Tug(note, {\n  wobble: 3, // heft: 1\n  style: { top: 4 } });',
            "The app calls `Tug` (a.jsx:2), and passes `wobble: 3` (a.jsx:3).",
        ),
        (
            'const { a: tug } = require("tug/dom");\nconst how = { heft: 2 };\ntug(note, how).on("let", f);',
            "The app calls `tug` (a.jsx:3), and passes `heft: 2` (a.jsx:2), "
            "and subscribes to `let` (a.jsx:3).",
        ),
        (
            'import * as T from "tug";\n<T.Box className="a b" inert onLet={() => f(x > 1)}>a b</T.Box>',
            "The app renders `T.Box` (a.jsx:2), and passes `inert=true`, `onLet=…`.",
        ),
        (
            'import tug from "tug";\nconst all = { heft: 2 };\ntug(note, pick(all));',
            "The app calls `tug` (a.jsx:3).",
        ),
    ],
)
def test_the_call_and_what_it_passes_are_told(text, expected):
    assert told(text) == f"Still. {expected}"


def test_a_sole_switch_is_a_suspect_only_if_the_drag_holds_it():
    text = 'import tug from "tug";\ntug(note, { wobble: false });'
    assert "may be why" in told(text, wobble=False)
    assert "may be why" not in told(text, wobble=True)
    assert "may be why" not in told(text.replace("false", "false, when: () => 1"), wobble=False)


def test_a_call_that_is_given_no_element_is_named_only_if_the_drag_holds_its_options():
    text = 'import tug from "tug";\ntug.configure({ heft: 2, "theme": { dark: true } });'
    assert told(text) is None
    assert "The app calls `tug.configure` (a.jsx:2)" in told(text, heft=2)


def test_a_library_that_has_no_part_in_the_drag_is_not_named():
    assert told("note.onpointerdown = () => {};") is None
