"""Where the time goes."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Profiling", [])
