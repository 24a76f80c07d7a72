"""Waiting for an element, a condition or a time."""

from electroscope.dispatch.tool import Feature
from electroscope.features.waiting import tools

FEATURE = Feature("Waiting", [tools])
