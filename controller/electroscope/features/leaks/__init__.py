"""What grows each time that some steps are repeated."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Leaks", [])
