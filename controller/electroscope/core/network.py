"""A request, as the journal lists it."""

from electroscope.core.records import Kind, Record, Source

_LANES = {
    **dict.fromkeys(("script", "stylesheet", "image", "font", "media"), "assets"),
    **dict.fromkeys(("websocket", "eventsource", "download"), "lasting"),
}


class RequestRecord(Record):
    """Added when the request starts, and filled in as it goes on."""

    kind: Kind = "network"
    id: int
    source: Source
    method: str
    url: str
    """With its credentials masked."""
    status: int | None = None
    resource_type: str
    """Such as `document`, `script`, `fetch`, `websocket` or `download`. In main also `http` and `net`."""
    duration_ms: float | None = None
    """Absent while it is in flight, which for a `websocket` or `eventsource` is as long as it is open."""
    error: str | None = None
    """Why it failed on the way. An HTTP error has a `status` and no `error`."""
    mocked: bool | None = None
    context: str | None = None
    """`iframe` (of another site), `worker`, `shared_worker` or `service_worker`."""

    @property
    def failed(self) -> bool:
        return self.error is not None or (self.status or 0) >= 400

    def lane(self) -> str:
        return _LANES.get(self.resource_type, self.source)

    def weight(self) -> int:
        return len(self.url)
