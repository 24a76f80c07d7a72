"""The command line's connection to a running server."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from electroscope.core.errors import ToolError, bad_argument
from electroscope.frontends.servers.address import find

_MESSAGE_TOO_BIG = 1009


@contextlib.contextmanager
def connected(server: str | None) -> Iterator[ClientConnection]:
    address = find(server)
    shown = address.url.partition("?")[0]
    headers = {"Authorization": f"Bearer {address.token}"} if address.token else {}
    with contextlib.ExitStack() as leaving:
        try:
            # No proxy, or the token would leave the machine. No pings, as a paused pager would time them out.
            options: dict[str, Any] = {
                "proxy": None,
                "ping_interval": None,
                "max_size": None,
                "close_timeout": 1,
            }
            connection = leaving.enter_context(connect(address.url, additional_headers=headers, **options))
        except InvalidStatus as refusal:
            error = f"{shown} refused the connection with HTTP {refusal.response.status_code}."
            hint = "Check ELECTROSCOPE_TOKEN, or unset it to use the server's address file."
            raise ToolError("NOT_RUNNING", "no_server", error, hint) from None
        except (OSError, ValueError, WebSocketException) as fault:
            error = f"No server answers at {shown}: {str(fault).replace(address.url, shown)}."
            raise ToolError("NOT_RUNNING", "no_server", error, "Run `electroscope serve`.") from None
        try:
            yield connection
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == _MESSAGE_TOO_BIG:
                raise bad_argument(f"The call is too large: {closed.rcvd.reason}.", "Send less.") from None
            raise ToolError(
                "NOT_RUNNING", "server_gone", "The server has ended.", "Start it again."
            ) from None


def request(connection: ClientConnection, method: str, params: dict[str, Any]) -> dict[str, Any]:
    """The result, or the error object. The server keeps each call to its deadline."""
    connection.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
    response = json.loads(connection.recv())
    answer: dict[str, Any] = response["result"] if "result" in response else response["error"]["data"]
    return answer
