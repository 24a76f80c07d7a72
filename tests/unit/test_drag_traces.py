"""Verdicts on the recorded traces of real drags."""

import pytest

from e2e.exhibits import EXHIBITS
from electroscope.features.drag.verdicts.case import Case
from electroscope.features.drag.verdicts.diagnose import diagnose
from electroscope.features.drag.verdicts.trace import Trace
from support.drag_traces import TRACES, read

GALLERY = read(TRACES / "gallery.jsonl")


def judged(row):
    """Judging twice gives one finding, and leaves the trace as it was."""
    trace = Trace.model_validate(row["trace"])
    finding = diagnose(Case(trace))
    assert diagnose(Case(trace)) == finding
    assert trace == Trace.model_validate(row["trace"])
    return finding


@pytest.mark.parametrize("exhibit", EXHIBITS, ids=lambda exhibit: f"{exhibit.verdict}-{exhibit.name}")
def test_a_gallery_trace_gets_its_verdict(exhibit):
    finding = judged(GALLERY[exhibit.key])
    assert exhibit.fits(finding.verdict, finding.summary), finding
