"""What grows each time that some steps are repeated."""

from electroscope.dispatch.tool import Feature
from electroscope.features.leaks import tools

FEATURE = Feature("Leaks", [tools])
