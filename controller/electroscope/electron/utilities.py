"""The links of one run's utilities: utility processes, children that run Node, and worker threads."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path

from websockets.asyncio.server import ServerConnection

from electroscope.core.records import Utility
from electroscope.core.text import loads
from electroscope.core.wire import Event, event, name_of
from electroscope.electron.link import Link, LinkClosed, Links, Message
from electroscope.electron.protocol import sync

_POLL_SECONDS = 0.02
_LAST_WORDS_SECONDS = 2
_EVENTS_A_TURN = 200


@event("utility.connected")
class UtilityConnected(Event):
    """The controller's own event. What it wants in force may have changed since the utility started."""

    link: Link


@event("utility.gone")
class UtilityGone(Event):
    """The controller's own event, after the last of the utility's."""

    id: str


class Peer:
    """One utility. Until its link is open, it writes its events to a file."""

    def __init__(self, spool: Path, on_event: Callable[[Message], None]) -> None:
        self.link = Link()
        self.utility: Utility | None = None
        self.settled = asyncio.Event()
        """Its link is up, or never will be."""
        self.spooling = True
        self._spool = spool
        self._read = 0
        self._on_event = on_event

    def receive(self, event: Message) -> None:
        if event["event"] == "utility.hello":
            self.utility = event["utility"]
        self._on_event({"utility": self.utility, **event})

    def receive_over_link(self, event: Message) -> None:
        self.end_spool()
        self.receive(event)

    def read_spool(self, most: int = -1) -> bool:
        """Whether there was anything new."""
        before = self._read
        with contextlib.suppress(OSError), self._spool.open("rb") as file:
            file.seek(self._read)
            while most and (line := file.readline()).endswith(b"\n"):
                self._read, most = self._read + len(line), most - 1
                for message in loads(line.decode())["events"]:
                    self.receive(message)
        return self._read > before

    def end_spool(self) -> None:
        if self.spooling:
            self.spooling = False
            self.read_spool()

    def remove_files(self) -> None:
        for file in (self._spool, self._spool.with_suffix(".ticket")):
            with contextlib.suppress(OSError):
                file.unlink()


class UtilityLinks(Links):
    """A server and a token of their own, so that no utility can speak for main."""

    def __init__(self, scratch: Path, on_event: Callable[[Message], None]) -> None:
        super().__init__(on_event)
        self.peers: dict[str, Peer] = {}
        """Those that run, by id."""
        self._scratch = scratch

    def connected(self) -> list[Link]:
        return [peer.link for peer in self.peers.values() if peer.link.connected]

    async def link(self, utility_id: str) -> Link:
        """Once it is up."""
        if not (peer := self.peers.get(utility_id)):
            raise LinkClosed
        await peer.settled.wait()
        return peer.link

    def expect(self, utility_id: str) -> Peer:
        if utility_id not in self.peers:
            spool = self._scratch / Path(f"utility-{utility_id}.events").name
            self.peers[utility_id] = Peer(spool, self._on_event)
        return self.peers[utility_id]

    async def follow_spool(self, peer: Peer) -> None:
        while peer.spooling:
            await asyncio.sleep(0 if peer.read_spool(_EVENTS_A_TURN) else _POLL_SECONDS)

    def read_spools(self) -> None:
        for peer in [peer for peer in self.peers.values() if peer.spooling]:
            peer.read_spool(_EVENTS_A_TURN)

    async def finish(self, utility_id: str) -> None:
        """Take the last events of one that has ended."""
        peer = self.expect(utility_id)
        if peer.link.connected:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(peer.link.closed.wait(), _LAST_WORDS_SECONDS)
        self._forget(utility_id)
        self._on_event({"event": name_of(UtilityGone), "t": 0, "id": utility_id})

    def close(self) -> None:
        super().close()
        for utility_id, peer in list(self.peers.items()):
            peer.link.abort()
            self._forget(utility_id)

    def _forget(self, utility_id: str) -> None:
        if peer := self.peers.get(utility_id):
            peer.spooling = False
            peer.read_spool()
            peer.settled.set()
            peer.remove_files()
            del self.peers[utility_id]

    async def _serve(self, socket: ServerConnection) -> None:
        assert socket.request
        peer = self.expect(socket.request.path[1:])
        peer.read_spool()
        await asyncio.gather(peer.link.serve(socket, peer.receive_over_link), self._greet(peer))
        # Its parent, which tells of its end, may have gone first.
        await self.finish(socket.request.path[1:])

    async def _greet(self, peer: Peer) -> None:
        """It answers only once its link is open, and from then on it needs no file."""
        peer.settled.set()
        self._on_event({"event": name_of(UtilityConnected), "t": 0, "link": peer.link})
        with contextlib.suppress(LinkClosed):
            await peer.link.call(sync())
        peer.end_spool()
