"""A film of the app, and one picture that sums it up."""

from electroscope.dispatch.tool import Feature

FEATURE = Feature("Recording", [])
