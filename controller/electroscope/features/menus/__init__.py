"""Application, context and tray menus."""

from electroscope.dispatch.tool import Feature
from electroscope.features.menus import tools

FEATURE = Feature("Menus", [tools])
