"""The components feature."""
