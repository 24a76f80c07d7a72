"""The batch feature."""
