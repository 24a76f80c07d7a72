"""The screenshots feature."""
