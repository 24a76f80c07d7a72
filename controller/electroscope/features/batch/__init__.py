"""Running tools in order."""

from electroscope.dispatch.tool import Feature
from electroscope.features.batch import tools

FEATURE = Feature("Several calls in one", [tools])
