"""What is wrong, in one call."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Problems", [])
