"""The app's processes: utility processes and workers among them."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Processes", [])
