"""Running the caller's code in a page or in main."""

from electroscope.dispatch.tool import Feature
from electroscope.features.evaluate import tools

FEATURE = Feature("Running JavaScript", [tools])
