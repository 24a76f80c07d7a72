"""The console output and uncaught errors of every process."""

from electroscope.dispatch.tool import Feature
from electroscope.features.console import capture, tools

FEATURE = Feature("Console", [tools], states=[capture.ConsoleCapture])
