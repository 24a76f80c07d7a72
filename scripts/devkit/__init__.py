"""The set-up behind scripts/dev.py. It runs before anything is installed: standard library only."""
