"""Listing, switching, moving and sizing windows."""

from electroscope.dispatch.tool import Feature
from electroscope.features.windows import bounds, tools

FEATURE = Feature("Windows", [tools, bounds])
