"""Pictures of windows and elements."""

from electroscope.dispatch.tool import Feature
from electroscope.features.screenshots import pictures, tools

FEATURE = Feature("Screenshots", [tools], states=[pictures.Shutter])
