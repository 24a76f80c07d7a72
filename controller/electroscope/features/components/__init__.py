"""The components behind a page: their tree, state and renders."""

from electroscope.dispatch.tool import Feature
from electroscope.features.components import tools

FEATURE = Feature("React components", [tools], states=[tools.ReactSelectors])
