"""The ipc feature."""
