"""What is wrong, in one call."""

from electroscope.dispatch.tool import Feature
from electroscope.features.problems import tools

FEATURE = Feature("Problems", [tools], states=[tools.Unfinished])
