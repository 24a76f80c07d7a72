"""Dragging with the real pointer, and a diagnosis of what went wrong."""

from electroscope.dispatch.tool import Feature
from electroscope.features.drag import tools

FEATURE = Feature("Dragging", [tools])
