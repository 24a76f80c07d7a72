"""The requests of windows and main, and rules that answer them."""

from electroscope.dispatch.tool import Feature
from electroscope.features.network import capture, mocks, tools

FEATURE = Feature("Network", [tools], states=[capture.NetworkCapture, mocks.Mocks])
