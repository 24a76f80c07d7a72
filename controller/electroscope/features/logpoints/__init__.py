"""A value at a line of the app's source, with no edit."""

from electroscope.dispatch.tool import Feature
from electroscope.features.logpoints import points, tools

FEATURE = Feature("Logpoints", [tools], states=[points.Logpoints])
