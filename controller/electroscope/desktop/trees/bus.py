"""Linux's accessibility bus, through dbus-fast."""

import asyncio
import contextlib
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Any, Self

from dbus_fast import DBusFastError, Message, Variant
from dbus_fast.aio import MessageBus

Ref = tuple[str, str]
"""A program's name on the bus, and an object's path in it."""

ROOT = "/org/a11y/atspi/accessible/root"
_PROPERTIES = "org.freedesktop.DBus.Properties"
_CONNECT_SECONDS = 5
# dbus-fast drops a connection whose socket is full, which some 270 unread messages make it.
_AT_ONCE = 48
_BROKEN = (OSError, EOFError, ValueError, DBusFastError)


async def _address_from_session(env: Mapping[str, str]) -> str | None:
    session = env.get("DBUS_SESSION_BUS_ADDRESS")
    if not session and (folder := env.get("XDG_RUNTIME_DIR")) and Path(folder, "bus").is_socket():
        session = f"unix:path={folder}/bus"
    if not session:
        return None
    bus = await MessageBus(session).connect()
    try:
        reply = await bus.call(Message("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"))
    finally:
        bus.disconnect()
    return None if reply.error_name else str(reply.body[0])


class Bus:
    """A call that fails gives None: an object can go between any two calls."""

    def __init__(self, connection: MessageBus) -> None:
        self._connection = connection
        self._turns: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(_AT_ONCE))

    @classmethod
    async def open(cls, env: Mapping[str, str], on_display: str | None) -> Self | None:
        """`on_display` is the address that the X server keeps. They are tried in the toolkits' order."""
        for address in (env.get("AT_SPI_BUS_ADDRESS"), on_display, ...):
            with contextlib.suppress(*_BROKEN):
                async with asyncio.timeout(_CONNECT_SECONDS):
                    if found := await _address_from_session(env) if address is ... else address:
                        return cls(await MessageBus(found).connect())
        return None

    @contextlib.asynccontextmanager
    async def apart(self, name: str) -> AsyncIterator["Bus"]:
        """A new connection straight to a program. For one that offers none, this bus."""
        address, direct = await self.call((name, ROOT), "Application.GetApplicationBusAddress"), None
        if isinstance(address, str) and re.fullmatch(r"unix:[^;]+", address):
            with contextlib.suppress(*_BROKEN):
                direct = Bus(await MessageBus(address).connect())
        try:
            yield direct or self
        finally:
            if direct:
                direct.close()

    @property
    def is_open(self) -> bool:
        return self._connection.connected

    def close(self) -> None:
        self._connection.disconnect()

    async def call(self, ref: Ref, method: str, signature: str = "", *body: Any) -> Any:
        """`method` is given with its interface, as `Text.GetText`."""
        interface, _, member = method.partition(".")
        return await self._send(ref, f"org.a11y.atspi.{interface}", member, signature, *body)

    async def get(self, ref: Ref, name: str) -> Any:
        interface, _, member = name.partition(".")
        found = await self._send(ref, _PROPERTIES, "Get", "ss", f"org.a11y.atspi.{interface}", member)
        return found.value if isinstance(found, Variant) else None

    async def set_number(self, ref: Ref, value: float) -> bool:
        said = ("org.a11y.atspi.Value", "CurrentValue", Variant("d", value))
        return await self._send(ref, _PROPERTIES, "Set", "ssv", *said) is not None

    async def pid_of(self, name: str) -> int:
        daemon = "org.freedesktop.DBus"
        ref = daemon, "/org/freedesktop/DBus"
        return await self._send(ref, daemon, "GetConnectionUnixProcessID", "s", name) or 0

    async def _send(self, ref: Ref, interface: str, member: str, signature: str, *body: Any) -> Any:
        async with self._turns[ref[0]]:
            try:
                message = Message(*ref, interface, member, signature=signature, body=list(body))
                reply = await self._connection.call(message) if self.is_open else None
            except _BROKEN:
                return None
        if reply is None or reply.error_name:
            return None
        return reply.body[0] if len(reply.body) == 1 else reply.body or True
