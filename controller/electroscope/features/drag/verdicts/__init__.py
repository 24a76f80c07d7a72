"""Drag verdicts: pure functions of the trace that the page agent records."""
