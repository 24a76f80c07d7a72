"""The `electroscope` command."""

import argparse

from electroscope.version import __version__


def main() -> int:
    parser = argparse.ArgumentParser(prog="electroscope", description="Drive and debug an Electron app.")
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument("--tools", choices=["default", "core", "cua", "all"], default="default")
    options = parser.parse_args()

    from electroscope.servers.host import host
    from electroscope.servers.stdio import mcp_front_end

    host(mcp_front_end(options.tools))
