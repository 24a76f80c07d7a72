"""Waiting for an element, a condition, an event or a time."""

from electroscope.dispatch.tool import Feature
from electroscope.features.waiting import events, tools

FEATURE = Feature("Waiting", [tools, events])
