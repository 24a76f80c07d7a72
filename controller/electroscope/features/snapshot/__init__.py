"""The page as lines with refs, and as Chromium's accessibility tree."""

from electroscope.dispatch.tool import Feature
from electroscope.features.snapshot import tools

FEATURE = Feature("Seeing the page as text", [tools], states=[tools.LastSnapshots])
