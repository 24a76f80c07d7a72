"""The menus feature."""
