"""Electroscope against its peers, through real MCP clients. Run it with `scripts/dev.py bench`."""
