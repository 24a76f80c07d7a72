"""Grades what `drag` said against an exhibit's label."""

import re
from pathlib import Path


def line_of(label) -> str:
    file = next((Path(__file__).parent / "src").glob(f"{label.name.partition('?')[0]}.*"))
    lines = enumerate(file.read_text().splitlines(), 1)
    return f"{file.name}:{max(n for n, text in lines if (label.line or label.culprit) in text)})"


def grade(label, verdict: str, summary: str, evidence: dict) -> str:
    if verdict not in label.verdicts.split():
        return "unknown" if verdict == "unknown" else "wrong"
    if not label.culprit:
        return "sound, right"
    # What the app is only said to pass is not named as the cause.
    summary = re.split(r" The app (?:calls|renders) `", summary)[0]
    if not any(label.culprit in code for code in summary.split("`")[1::2]):
        if evidence.keys() & {"setting", "callback", "suspect"}:
            return "false cause"
        return "line, no cause" if "handover" in evidence else "no cause"
    return "right" if line_of(label) in summary else "right, other line"
