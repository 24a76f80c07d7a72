"""The evaluate feature."""
