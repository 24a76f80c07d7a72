"""Launching, attaching to, restarting and stopping an app."""

from electroscope.dispatch.tool import Feature
from electroscope.features.lifecycle import tools

FEATURE = Feature("Starting and stopping", [tools])
