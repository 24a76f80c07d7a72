"""Turns the agents' reports of requests into journal rows, and keeps their details within a budget."""

import asyncio
import base64
import contextlib
import itertools
from collections import defaultdict, deque
from collections.abc import Callable
from typing import TypeVar

from electroscope.app.app import App
from electroscope.app.intake import now
from electroscope.app.state import FeatureState
from electroscope.core.errors import ToolError
from electroscope.core.records import RequestRecord, origin_of
from electroscope.core.text import shorten
from electroscope.electron.utilities import UtilityGone
from electroscope.features.network import protocol
from electroscope.features.network.budget import Budget
from electroscope.features.network.exchange import Exchange, Message, SocketMessage
from electroscope.features.network.held import HeldBodies

_Q = TypeVar("_Q", bound=protocol.RequestEvent)
_BODIES_SECONDS = 3
_MB = 1024 * 1024
_LANE_EXCHANGES = 5000
_LANE_HEADER_BYTES = 10 * _MB
_ASSET_BODY_BYTES = 16 * _MB
_OTHER_BODY_BYTES = 48 * _MB
_FRAMES = 1000
_FRAME_BYTES = 4 * _MB
_FRAME_OVERHEAD = 600
_ROW_URL = 1000
_TWIN_WITHIN = 200
_CLOCK_SLACK_MS = 5
_PLAIN_FIELDS = {
    "statusText": "status_text",
    "mimeType": "mime_type",
    "protocol": "protocol",
    "address": "address",
    "servedBy": "served_by",
    "initiator": "initiator",
    "savedTo": "saved_to",
    "note": "note",
    "phases": "phases",
    "sentAt": "sent_at",
}


class NetworkCapture(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._held = HeldBodies(app)
        app.watchers.add(lambda _error: self._app_gone())
        app.intake.on(UtilityGone, lambda event: self._abandon(event["id"]))
        self.exchanges: dict[int, Exchange] = {}
        self.last_id = 0
        self._intake = intake = app.intake
        self._owed_marks: deque[tuple[str, str, float]] = deque(maxlen=_TWIN_WITHIN)
        self._by_key: dict[str, Exchange] = {}
        self._lanes: defaultdict[str, Budget] = defaultdict(
            lambda: Budget(_LANE_EXCHANGES, _LANE_HEADER_BYTES)
        )
        # Apart, so that a reload's scripts and pictures never push out an API's answer.
        self._asset_bodies = Budget(_LANE_EXCHANGES, _ASSET_BODY_BYTES)
        self._other_bodies = Budget(3 * _LANE_EXCHANGES, _OTHER_BODY_BYTES)
        intake.on(protocol.RequestStart, self._start)
        self._on(protocol.RequestUpdate, self._update)
        self._on(protocol.BodyPiece, self._data)
        self._on(protocol.MessageSent, self._message)
        self._on(protocol.RequestEnd, self._end)

    async def settle(self) -> None:
        """Wait for the bodies that are being copied out of the app, unless it is stuck."""
        await self.app.sync()
        with contextlib.suppress(ToolError, TimeoutError):
            await asyncio.wait_for(self.app.relay(protocol.settle_bodies()), _BODIES_SECONDS)
        await self._held.take_all()

    def mark_mocked(self, method: str, url: str) -> None:
        """A rule has taken a request whose row comes by another road, before or after."""
        for exchange in itertools.islice(reversed(self.exchanges.values()), _TWIN_WITHIN):
            record = exchange.record
            if (
                (record.method, exchange.url) == (method, url)
                and record.duration_ms is None
                and not record.mocked
            ):
                record.mocked = True
                return
        self._owed_marks.append((method, url, now()))

    def _take_mark(self, event: protocol.RequestStart) -> bool | None:
        for mark in self._owed_marks:
            # A request that began after the rule's answer is another one.
            if mark[:2] == (event["method"], event["url"]) and event["t"] <= mark[2] + _CLOCK_SLACK_MS:
                self._owed_marks.remove(mark)
                return True
        return None

    def _app_gone(self) -> None:
        for piece in self._held.left_behind():
            if exchange := self._by_key.get(piece["key"]):
                self._data(exchange, piece)
        self._abandon()

    def _abandon(self, utility_id: str | None = None) -> None:
        """The app or a utility has gone, and with it whatever was under way."""
        who = "Its process or thread ended" if utility_id else "The app stopped, or was let go of,"
        for exchange in self.exchanges.values():
            record = exchange.record
            if record.duration_ms is None and utility_id in (None, exchange.utility_id):
                record.duration_ms = round(max(now() - record.t, 0), 1)
                if record.status is None:
                    record.error = f"{who} before an answer came"

    def _on(self, kind: type[_Q], handler: Callable[[Exchange, _Q], None]) -> None:
        def handle(event: _Q) -> None:
            if exchange := self._by_key.get(event["key"]):
                handler(exchange, event)

        self._intake.on(kind, handle)

    def _start(self, event: protocol.RequestStart) -> None:
        exchange = (event["type"] == "download" and self._take_over(event)) or self._open(event)
        exchange.keys.append(event["key"])
        self._by_key[event["key"]] = exchange
        if previous := self._by_key.get(event.get("after", "")):
            previous.redirected_to, exchange.redirected_from = exchange.record.id, previous.record.id
        self._update(exchange, event)
        self._weigh_headers(exchange)

    def _open(self, event: protocol.RequestStart) -> Exchange:
        self.last_id += 1
        record = RequestRecord(
            t=event["t"],
            window_id=event.get("windowId"),
            id=self.last_id,
            source=event["source"],
            method=event["method"],
            url=shorten(event["url"], _ROW_URL),
            resource_type=event["type"],
            context=event.get("context"),
            process=event.get("process"),
            mocked=self._take_mark(event),
        )
        if utility := event.get("utility"):
            record = record.model_copy(update=origin_of(utility))
        self._intake.add(record)
        exchange = self.exchanges[record.id] = Exchange(record, event["url"], [], utility and utility["id"])
        return exchange

    def _take_over(self, download: protocol.RequestStart) -> Exchange | None:
        """A navigation that turns into a download stays one row. To the page it was aborted."""
        for exchange in itertools.islice(reversed(self.exchanges.values()), _TWIN_WITHIN):
            record = exchange.record
            same = (exchange.url, record.window_id) == (download["url"], download.get("windowId"))
            unfinished = record.duration_ms is None or record.error == "net::ERR_ABORTED"
            if same and unfinished and record.resource_type == "document":
                self._lanes[record.lane()].release(record.id)
                record.resource_type, record.error, record.duration_ms = "download", None, None
                return exchange
        return None

    def _update(self, exchange: Exchange, event: protocol.RequestUpdate) -> None:
        record = exchange.record
        for name, value in event.items():
            if name in _PLAIN_FIELDS:
                setattr(exchange, _PLAIN_FIELDS[name], value)
            elif name.endswith("Headers"):
                message, on_wire = _side(exchange, name), "Wire" in name
                if on_wire or not message.on_wire:
                    message.header_text, message.on_wire = str(value), on_wire
                    self._weigh_headers(exchange)
        if "status" in event and record.status is None:
            record.status, exchange.answered_at = event["status"], event["t"]
        if "mocked" in event:
            record.mocked = True
        if sizes := event.get("sizes"):
            exchange.request.size = max(exchange.request.size, sizes.get("request", 0))
            exchange.response.size = max(exchange.response.size, sizes.get("response", 0))

    def _end(self, exchange: Exchange, event: protocol.RequestEnd) -> None:
        self._update(exchange, event)
        if event["key"] == exchange.keys[-1]:
            record = exchange.record
            record.duration_ms = round(max(event["t"] - record.t, 0), 1)
            record.error = shorten(event["error"], _ROW_URL) if "error" in event else None

    def _data(self, exchange: Exchange, event: protocol.BodyPiece) -> None:
        message = _side(exchange, event["side"])
        message.size = max(message.size, event["size"])
        # After a piece that was dropped, the rest would not fit on.
        if event["offset"] == len(message.body) and not message.evicted:
            message.body += base64.b64decode(event["data"])
            self._weigh_bodies(exchange)

    def _message(self, exchange: Exchange, event: protocol.MessageSent) -> None:
        frames = exchange.frames = exchange.frames or deque()
        frames.append(SocketMessage.model_validate({**event, "t": round(event["t"], 2)}))
        exchange.frame_count += 1
        exchange.frame_bytes += len(event["data"]) + _FRAME_OVERHEAD
        while len(frames) > _FRAMES or exchange.frame_bytes > _FRAME_BYTES:
            exchange.frame_bytes -= len(frames.popleft().data) + _FRAME_OVERHEAD
        self._weigh_bodies(exchange)

    def _bodies_of(self, exchange: Exchange) -> Budget:
        return self._asset_bodies if exchange.record.lane() == "assets" else self._other_bodies

    def _weigh_bodies(self, exchange: Exchange) -> None:
        weight = len(exchange.request.body) + len(exchange.response.body) + exchange.frame_bytes
        for request_id in self._bodies_of(exchange).weigh(exchange.record.id, weight):
            old = self.exchanges[request_id]
            old.frames, old.frame_bytes = None, 0
            for message in (old.request, old.response):
                if message.body:
                    message.body, message.evicted = bytearray(), True

    def _weigh_headers(self, exchange: Exchange) -> None:
        texts = (
            exchange.url,
            exchange.request.header_text,
            exchange.response.header_text,
            exchange.initiator or "",
        )
        for request_id in self._lanes[exchange.record.lane()].weigh(exchange.record.id, sum(map(len, texts))):
            old = self.exchanges.pop(request_id)
            self._bodies_of(old).release(request_id)
            for key in old.keys:
                self._by_key.pop(key, None)


def _side(exchange: Exchange, name: str) -> Message:
    return exchange.request if name.startswith("request") else exchange.response
