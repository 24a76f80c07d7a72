"""The whole journal in one order."""

from electroscope.dispatch.tool import Feature
from electroscope.features.timeline import tools

FEATURE = Feature("Timeline", [tools])
