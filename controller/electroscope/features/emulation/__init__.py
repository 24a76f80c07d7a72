"""The app's surroundings: its network, theme, time zone and clock."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Emulation", [])
