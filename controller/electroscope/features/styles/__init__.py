"""An element's computed style, and the rules behind it."""

from electroscope.dispatch.tool import Feature
from electroscope.features.styles import tools

FEATURE = Feature("Styles", [tools])
