"""The windows feature."""
