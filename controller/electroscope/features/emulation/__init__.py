"""A world that differs from the real one: offline, dark, slow, or at another time."""

from electroscope.dispatch.tool import Feature
from electroscope.features.emulation import stage, tools

FEATURE = Feature("Emulation", [tools], states=[stage.Stage])
