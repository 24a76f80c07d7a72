"""The controller's end of the agent link: a loopback WebSocket that takes a per-launch token."""

import asyncio
import hmac
import itertools
import json
import logging
import math
import secrets
import time
from collections import deque
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from electroscope.core.errors import ToolError
from electroscope.core.text import loads
from electroscope.core.wire import Request as WireRequest

Message = dict[str, Any]
"""An event as it arrives, with its name in `event`."""

_R = TypeVar("_R")

_MAX_FRAME = 256 * 1024 * 1024
_EVENTS_A_TURN = 50
_FRAMES_QUEUED = 2
"""Beyond these, frames wait in the kernel, and are read together."""
_FLOOD_FRAMES = 20
_FLOOD_SECONDS = 0.05
_BUFFERED_SECONDS = 0.000_03
_NAP_SECONDS = 0.004
_QUIET = logging.getLogger(f"{__name__}.websockets")
_QUIET.disabled = True


class LinkClosed(ToolError):
    def __init__(self) -> None:
        super().__init__("NOT_RUNNING", "app_exited", "The app has exited.", "Call start_app.")


class _Pace:
    """Main sends each IPC message by itself, and in a flood, waking for one costs more than handling it."""

    def __init__(self) -> None:
        self._arrivals = deque([-math.inf], maxlen=_FLOOD_FRAMES)
        self.idle_since = 0.0

    def calls_for_nap(self) -> bool:
        """Asked as each frame of events arrives. Never while we are behind."""
        self._arrivals.append(now := time.perf_counter())
        return now - self._arrivals[0] < _FLOOD_SECONDS and now - self.idle_since > _BUFFERED_SECONDS


class Link:
    """One peer: the main agent or the supervisor."""

    def __init__(self) -> None:
        self.closed = asyncio.Event()
        self._socket: ServerConnection | None = None
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}

    @property
    def connected(self) -> bool:
        return self._socket is not None and not self.closed.is_set()

    async def call(self, request: WireRequest[_R]) -> _R:
        """Run a command. Its reply comes after every event that the peer reported before it."""
        if self._socket is None or self.closed.is_set():
            raise LinkClosed
        call_id = next(self._ids)
        reply = self._waiting[call_id] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send(
                json.dumps({"id": call_id, "method": request.name, "params": request.params})
            )
            answer = await reply
        except ConnectionClosed:
            raise LinkClosed from None
        finally:
            del self._waiting[call_id]
        if not answer:
            raise LinkClosed
        return request.read(answer)

    def abort(self) -> None:
        if self._socket:
            self._socket.transport.abort()

    async def serve(self, socket: ServerConnection, on_event: Callable[[Message], None]) -> None:
        if self._socket:
            return
        self._socket = socket
        pace, handled = _Pace(), itertools.count(1)
        try:
            async for text in socket:
                nap = str(text).startswith('{"events"') and pace.calls_for_nap()
                message = loads(str(text))
                for event in message.get("events", ()):
                    on_event(event)
                    # A call takes many turns of the loop, and a flood must not make each of them long.
                    if next(handled) % _EVENTS_A_TURN == 0:
                        await asyncio.sleep(0)
                if (reply := self._waiting.get(message.get("id"))) and not reply.done():
                    reply.set_result(message)
                    # Its caller goes first: frames that are already buffered come without a pause.
                    await asyncio.sleep(0)
                if nap and not self._waiting:
                    await asyncio.sleep(_NAP_SECONDS)
                pace.idle_since = time.perf_counter()
        except ConnectionClosed:
            pass
        finally:
            self.closed.set()
            for reply in self._waiting.values():
                if not reply.done():
                    reply.set_result({})


class Links:
    """The server that a main agent or a supervisor connects to."""

    def __init__(self, on_event: Callable[[Message], None]) -> None:
        self.main = Link()
        self.relay = Link()
        self._on_event = on_event
        self._token = secrets.token_urlsafe(32)
        self._server: Server | None = None

    async def open(self) -> dict[str, Any]:
        """Start listening, and return the address for the peers."""
        self._server = await serve(
            self._serve,
            "127.0.0.1",
            0,
            origins=[None],
            process_request=self._admit,
            max_size=_MAX_FRAME,
            max_queue=_FRAMES_QUEUED,
            compression=None,
            ping_interval=None,
            open_timeout=None,
            logger=_QUIET,
        )
        return {"port": next(iter(self._server.sockets)).getsockname()[1], "token": self._token}

    def close(self) -> None:
        self.main.abort()
        self.relay.abort()
        if self._server:
            self._server.close()

    def _admit(self, socket: ServerConnection, request: Request) -> Response | None:
        given = ",".join(request.headers.get_all("Authorization")).encode(errors="replace")
        if hmac.compare_digest(given, f"Bearer {self._token}".encode()):
            return None
        return socket.respond(HTTPStatus.UNAUTHORIZED, "This socket is for Electroscope's agent.\n")

    async def _serve(self, socket: ServerConnection) -> None:
        is_main = socket.request is not None and socket.request.path == "/main"
        await (self.main if is_main else self.relay).serve(socket, self._on_event)
