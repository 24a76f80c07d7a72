"""The components behind a page: their tree, state and renders."""

from electroscope.dispatch.tool import Feature
from electroscope.features.components import inspecting, tools

FEATURE = Feature("Components", [tools, inspecting], states=[tools.ReactSelectors])
