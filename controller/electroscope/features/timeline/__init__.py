"""The timeline feature."""
