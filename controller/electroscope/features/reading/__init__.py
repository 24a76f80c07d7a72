"""The text, value and box of elements."""

from electroscope.dispatch.tool import Feature
from electroscope.features.reading import tools

FEATURE = Feature("Reading elements", [tools])
