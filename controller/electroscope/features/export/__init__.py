"""The session as a HAR file, an HTML report or a pytest test."""

from electroscope.dispatch.tool import Feature
from electroscope.features.export import notebook, tools, transcript

FEATURE = Feature("Export", [tools], states=[transcript.Transcript, notebook.Notebook])
