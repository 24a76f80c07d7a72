"""What a window keeps: cookies, local and session storage, and IndexedDB."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Storage", [])
