"""Accessibility and security findings."""

from electroscope.dispatch.tool import Feature
from electroscope.features.audit import tools

FEATURE = Feature("Audit", [tools])
