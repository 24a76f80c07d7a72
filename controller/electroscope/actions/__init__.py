"""Performing an action, waiting for its work to settle, and telling its effects from the app's own doings."""
