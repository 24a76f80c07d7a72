"""The dialogs feature."""
