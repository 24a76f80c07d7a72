"""What the system tells an app: links, files, a second instance, global shortcuts, the tray, sleep."""

from electroscope.dispatch.tool import Feature
from electroscope.features.os_events import shortcuts, tools

FEATURE = Feature("OS events", [tools], states=[shortcuts.Shortcuts])
