"""JSON-RPC on a loopback WebSocket: who is let in, and how its address is made known."""

import asyncio
import contextlib
import hmac
import json
import logging
import secrets
import socket
import sys
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from electroscope.frontends.servers.address import Address, published
from electroscope.frontends.servers.backend import Backend
from electroscope.frontends.servers.host import FrontEnd
from electroscope.frontends.servers.peer import Peer

MAX_FRAME = 4 * 1024 * 1024

# The library would log request lines, and with them a token given in the URL.
_QUIET = logging.getLogger(f"{__name__}.websockets")
_QUIET.disabled = True


def socket_front_end(port: int, *, beside_mcp: bool) -> FrontEnd:
    """Takes the port at once, and raises OSError if it cannot."""
    listener = socket.create_server(("127.0.0.1", port))
    address = Address(f"ws://127.0.0.1:{listener.getsockname()[1]}", secrets.token_hex(32), str(Path.cwd()))

    async def run(backend: Backend) -> None:
        dispatcher = await backend.dispatcher()
        server = await serve(
            lambda connection: Peer(connection, dispatcher).serve(),
            sock=listener,
            process_request=lambda connection, request: _admit(connection, request, address.token),
            max_size=MAX_FRAME,
            compression=None,
            # A subscriber that has stopped reading answers no ping, and is to lose events, not its socket.
            ping_interval=None,
            server_header=None,
            logger=_QUIET,
        )
        with contextlib.ExitStack() as leaving:
            leaving.callback(server.close)
            file = None
            try:
                file = str(leaving.enter_context(published(address)))
            except (OSError, RuntimeError) as error:
                hint = "Point ELECTROSCOPE_STATE_DIR at a folder that can be written to."
                print(f"electroscope: `call` will not find this server: {error}. {hint}", file=sys.stderr)
            if beside_mcp:
                # Hosts keep a server's stderr in log files, which are no place for the token.
                print(json.dumps({"url": address.url, "addressFile": file}), file=sys.stderr, flush=True)
            else:
                print(json.dumps({"url": address.url, "token": address.token}), flush=True)
            await asyncio.Event().wait()

    return run


def _admit(connection: ServerConnection, request: Request, token: str) -> Response | None:
    if "Origin" in request.headers:
        return connection.respond(
            HTTPStatus.FORBIDDEN, "Requests with an Origin, as from a page, are refused.\n"
        )
    credentials = (value.partition(" ") for value in request.headers.get_all("Authorization"))
    offered = [given.strip() for scheme, _, given in credentials if scheme.lower() == "bearer"]
    offered += parse_qs(request.path.partition("?")[2]).get("token", [])
    if len(offered) in (1, 2) and all(
        hmac.compare_digest(given.encode(errors="replace"), token.encode()) for given in offered
    ):
        return None
    refusal = connection.respond(
        HTTPStatus.UNAUTHORIZED,
        "Give the server's token, as `Authorization: Bearer TOKEN` or `?token=TOKEN`.\n",
    )
    refusal.headers["WWW-Authenticate"] = "Bearer"
    return refusal
