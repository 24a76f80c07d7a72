"""A value at a line of the app's source, with no edit."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Logpoints", [])
