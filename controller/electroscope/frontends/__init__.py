"""The ways in: MCP, the socket, the command line and the Python API."""
