"""The `electroscope` command. Each subcommand imports only what it needs, so that `call` starts quickly."""

import argparse
import functools
import gc
import io
import os
import sys
from typing import NoReturn

from electroscope.core.errors import ToolError
from electroscope.frontends.commands.output import FAILED, INTERRUPTED, OK, report
from electroscope.version import __version__

_STATUSES = "exit status: 0 done, 1 failed, 2 bad usage or argument, 3 no server, 130 interrupted"


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.command is None and options.port and not options.listen:
        parser.error("--port needs --listen, or the serve command")
    if options.command == "call" and not (options.tool or options.list):
        parser.error("call needs a TOOL; `call --list` names them")
    if options.command in (None, "serve"):
        _serve(options)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(options)
    except ToolError as error:
        return report(error.to_json(), options.json)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # As in `tail | head`. Python would flush once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK


def _serve(options: argparse.Namespace) -> NoReturn:
    # Until `collect_from_now`.
    gc.disable()
    from electroscope.frontends.servers.host import FrontEnd, host

    speaks_mcp = options.command is None
    front_ends: list[FrontEnd] = []
    if speaks_mcp:
        from electroscope.frontends.servers.mcp import serve_mcp

        front_ends.append(functools.partial(serve_mcp, tool_set=options.tools))
    if options.listen or not speaks_mcp:
        from electroscope.frontends.servers.socket import socket_front_end

        try:
            front_ends.append(socket_front_end(options.port, beside_mcp=speaks_mcp))
        except OSError as error:
            hint = "Give another --port, or none for a free one."
            print(f"electroscope: cannot listen on port {options.port}: {error}. {hint}", file=sys.stderr)
            sys.exit(FAILED)
    host(*front_ends)


def _run(options: argparse.Namespace) -> int:
    if options.command == "doctor":
        from electroscope.frontends.commands import doctor

        return doctor.run(options.app, options.executable_path, options.arg, options.json)
    if options.command == "tail":
        from electroscope.frontends.commands import tail

        return tail.run(options.kinds, options.since, options.count, options.server, options.json)
    if options.list or "--help" in options.words or options.words == ["-h"]:
        from electroscope.frontends.commands import manual

        return manual.list_tools() if options.list else manual.explain(options.tool)
    from electroscope.frontends.commands import call

    options.json |= "--json" in options.words
    words = [word for word in options.words if word != "--json"]
    return call.run(options.tool, words, options.server, options.json)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="electroscope",
        description="Drive and debug an Electron app. With no command, serve MCP on stdin and stdout.",
        epilog=_STATUSES,
        # Or a tool's `--to` would be taken for `--tools`.
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument(
        "--tools", choices=["default", "core", "cua", "all"], default="default", help="what MCP lists"
    )
    parser.add_argument("--listen", action="store_true", help="serve the socket too, on the same app")
    parser.add_argument("--port", type=_port, default=0, help="for --listen (default: a free one)")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about, epilog=_STATUSES, allow_abbrev=False)
        if name in ("call", "tail"):
            added.add_argument("--server", metavar="PORT|URL", help="which server, where several run")
        if name != "serve":
            added.add_argument("--json", action="store_true", help="print JSON on a terminal too")
        return added

    serve = command("serve", "serve JSON-RPC on a loopback WebSocket, and print its url and token")
    serve.add_argument("--port", type=_port, default=argparse.SUPPRESS, help="default: a free one")

    call = command("call", "call a tool of a running server")
    call.add_argument("--list", action="store_true", help="name the tools")
    call.add_argument("tool", nargs="?", metavar="TOOL", help="`call TOOL --help` lists its arguments")
    call.add_argument(
        "words", nargs=argparse.REMAINDER, metavar="--NAME VALUE", help="or a JSON object, or - to read one"
    )

    tail = command("tail", "follow the journal of a running server")
    kinds = ["action", "console", "network", "ipc", "window", "dialog", "logpoint"]
    tail.add_argument(
        "--kinds", nargs="+", default=kinds, metavar="KIND", help=f"{', '.join(kinds)} (default: all)"
    )
    tail.add_argument("--since", type=int, metavar="CURSOR", help="begin in the past; 0 for all that is kept")
    tail.add_argument("--count", type=int, metavar="N", help="end after N records")

    doctor = command("doctor", "check this machine, and print an MCP host's configuration")
    doctor.add_argument("app", nargs="?", help="a main script, app folder or packaged app to launch")
    doctor.add_argument("--executable-path", metavar="PATH", help="the Electron to run it with")
    doctor.add_argument("--arg", action="append", default=[], help="for the app, as --arg=--disable-gpu")
    return parser
