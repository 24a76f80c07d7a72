"""The console feature."""
