"""Finding, starting and talking to Electron."""
