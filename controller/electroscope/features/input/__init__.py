"""The input feature."""
