"""The drag feature."""
