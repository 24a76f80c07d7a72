"""The app's processes: utility processes and workers among them."""

from electroscope.dispatch.tool import Feature
from electroscope.features.processes import lives, messages, tools

FEATURE = Feature("Processes", [tools], states=[lives.UtilityLives, messages.ProcessMessages])
