"""Where the time goes."""

from electroscope.dispatch.tool import Feature
from electroscope.features.profiling import recorder, tools

FEATURE = Feature("Profiling", [tools], states=[recorder.Recorder])
