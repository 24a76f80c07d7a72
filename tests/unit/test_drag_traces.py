"""Verdicts on the recorded traces of real drags."""

import pytest

from e2e.exhibits import EXHIBITS
from electroscope.features.drag.verdicts.case import Case
from electroscope.features.drag.verdicts.diagnose import diagnose
from electroscope.features.drag.verdicts.trace import Trace
from libraries.grading import grade
from libraries.labels import LABELS
from support.drag_traces import TRACES, read

GALLERY = read(TRACES / "gallery.jsonl")
LIBRARIES = read(TRACES / "libraries.jsonl")
SHORT = {
    "line, no cause": """
        neodrag?off neodrag?exempt nouislider?padded embla?off arborist?controlled easy-crop?fenced
        html5sortable?full wavesurfer?long drawflow?locked gantt?waiting dock-spawn?fenced jsplumb?typed
        vis-network?anchored vis-network?viewer swapy?quiet react-konva?tinted""",
    "right, other line": """
        antd?controlled slicksort?unsaved naive?controlled ark?controlled vue-flow?invalid spectrum?off
        vuetify?unwritten vueuse?offset antd-vue?oneway diagram?laned
        vuedraggable?owned vuedraggable?stored""",
    "no cause": "fluid?vetted handsontable?personal",
    "unknown": """
        antd?marked easy-crop?mirrored vis-timeline?refused echarts?detailed uplot?steady
        handsontable?printable swapy?pinned""",
    "wrong": "uplot?session",
}
SHORT_OF_RIGHT = {name: result for result, names in SHORT.items() for name in names.split()}


def judged(row):
    """Judging twice gives one finding, and leaves the trace as it was."""
    trace = Trace.model_validate(row["trace"])
    finding = diagnose(Case(trace))
    assert diagnose(Case(trace)) == finding
    assert trace == Trace.model_validate(row["trace"])
    return finding


def test_every_recorded_trace_is_judged():
    assert LIBRARIES.keys() == {label.key for label in LABELS}
    assert GALLERY.keys() == {exhibit.key for exhibit in EXHIBITS}


@pytest.mark.parametrize("exhibit", EXHIBITS, ids=lambda exhibit: f"{exhibit.verdict}-{exhibit.name}")
def test_a_gallery_trace_gets_its_verdict(exhibit):
    finding = judged(GALLERY[exhibit.key])
    assert exhibit.fits(finding.verdict, finding.summary), finding


@pytest.mark.parametrize("label", LABELS, ids=lambda label: label.name)
def test_a_library_trace_gets_its_verdict_and_cause(label):
    finding = judged(LIBRARIES[label.key])
    expected = SHORT_OF_RIGHT.get(label.name, "right" if label.culprit else "sound, right")
    assert grade(label, finding.verdict, finding.summary, finding.evidence) == expected, finding


@pytest.mark.parametrize(
    ("name", "innocent"),
    [
        ("muuri?vetoed", "dragAxis"),
        ("zoom-pan?upright", "disabled"),
        ("interact?fenced", "restrictSize"),
        ("d3?misnamed", "pinned"),
        ("vis-network?anchored", "dragNodes"),
        ("antd?controlled", "ariaMin"),
    ],
)
def test_a_setting_of_another_exhibit_in_the_file_is_not_blamed(name, innocent):
    label = next(label for label in LABELS if label.name == name)
    assert innocent not in judged(LIBRARIES[label.key]).summary


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("anime?upright", "passes `x: false` (anime.js:8)"),
        ("neodrag?off", "The app calls `Draggable` (neodrag.js:13)."),
        ("nouislider?padded", "`padding: [0, 60]` (nouislider.js:9)"),
        ("dragula?undone", "the app's `drop` (dragula.js:12) ran once"),
        ("range-input?off", "`thumbsDisabled: [true, false]` (range-input.js:8)"),
        ("compare?padded", "stays at x = 380"),
        ("vis-network?viewer", "was redrawn as the drag began, and no pixel changed after that"),
        ("vueuse?offset", "that is the x of `main#board`"),
        ("drawflow?locked", "the drag panned `div.drawflow`"),
        ("jquery-ui?wide", "jumped 30 px"),
    ],
)
def test_what_is_not_the_proven_cause_is_still_told(name, told):
    label = next(label for label in LABELS if label.name == name)
    assert told in judged(LIBRARIES[label.key]).summary
