"""The text, value, box and style of elements."""

from electroscope.dispatch.tool import Feature
from electroscope.features.reading import tools

FEATURE = Feature("Reading elements", [tools])
