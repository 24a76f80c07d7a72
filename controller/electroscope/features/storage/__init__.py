"""What a window keeps: cookies, local and session storage, and IndexedDB."""

from electroscope.dispatch.tool import Feature
from electroscope.features.storage import tools

FEATURE = Feature("Storage", [tools])
