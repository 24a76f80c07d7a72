"""The running app, held against accessibility rules and Electron's security checklist."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Audits", [])
