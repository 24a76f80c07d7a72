"""A film of the app, one picture that sums it up, and the frame after each action."""

from electroscope.dispatch.tool import Feature
from electroscope.features.recording import recorder, tools

FEATURE = Feature("Recording", [tools], states=[recorder.Recorder])
