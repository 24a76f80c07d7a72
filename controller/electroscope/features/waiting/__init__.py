"""The waiting feature."""
