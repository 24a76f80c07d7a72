"""Events from the app, turned into journal records."""
