"""What the operating system tells an app: links, files, shortcuts, sleep and wake."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("System events", [])
