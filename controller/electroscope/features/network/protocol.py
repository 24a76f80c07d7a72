"""Requests, told piece by piece in the same words from every process, and the asking about mock rules."""

from typing import Literal, NotRequired, TypedDict

from electroscope.core.records import Source, Utility
from electroscope.core.wire import (
    Event,
    event,
    link_command,
    main_command,
    relay_command,
)


class RequestEvent(Event):
    key: str
    targetId: NotRequired[str]
    windowId: NotRequired[int]


class Sizes(TypedDict, total=False):
    request: int
    response: int


@event("request.update")
class RequestUpdate(RequestEvent, total=False):
    status: int
    statusText: str
    mimeType: str
    protocol: str
    address: str
    servedBy: str
    initiator: str
    savedTo: str
    note: str
    phases: dict[str, float]
    sentAt: float
    mocked: bool
    sizes: Sizes
    requestHeaders: str
    """One `name: value` a line. The `Wire` ones are as the network stack had them."""
    responseHeaders: str
    requestWireHeaders: str
    responseWireHeaders: str


@event("request.start")
class RequestStart(RequestUpdate):
    source: Source
    method: str
    url: str
    type: str
    context: NotRequired[str]
    process: NotRequired[str]
    utility: NotRequired[Utility]
    after: NotRequired[str]
    """The key of the request that redirected to it."""


@event("request.end")
class RequestEnd(RequestUpdate):
    error: NotRequired[str]


@event("request.data")
class BodyPiece(RequestEvent):
    side: Literal["request", "response"]
    offset: int
    data: str
    """In base64."""
    size: int


@event("request.held")
class BodiesHeld(Event):
    """Main has begun to keep pieces for `take_held`."""


@event("request.message")
class MessageSent(RequestEvent):
    direction: Literal["sent", "received"]
    type: str
    data: str
    bytes: int
    truncated: NotRequired[bool]


@event("mock.ask")
class MockAsked(Event):
    id: int
    peer: str
    """`main`, `relay`, or a utility's id."""
    method: str
    url: str
    origin: NotRequired[str]
    preflight: NotRequired[str]
    """The headers that a CORS preflight asks leave for."""
    inHandler: NotRequired[bool]
    """It is held in front of a `protocol.handle` handler, where its row is not known."""


@event("protocol.handled")
class SchemeHandled(Event):
    scheme: str


@event("mock.idle")
class MocksIdle(Event): ...


@event("webrequest.watched")
class ListenersWatched(Event): ...


@event("webrequest.used")
class ListenersUsed(Event): ...


class Pattern(TypedDict):
    regex: str
    wildcard: str
    method: str | None


class MockResponse(TypedDict):
    status: int
    phrase: str
    headers: dict[str, str]
    body: str


class MockAnswer(TypedDict, total=False):
    """With neither `abort` nor `response`, the request goes on to its server."""

    mocked: bool
    abort: bool
    response: MockResponse
    overNetwork: bool
    """The app may have `webRequest` listeners."""


@link_command("mock.rules")
def set_patterns(patterns: list[Pattern]) -> None: ...


@link_command("mock.answer")
def answer_request(id: int, answer: MockAnswer) -> None: ...


@link_command("mock.release")
def release_request(id: int) -> None:
    """The rule's delay is over."""


@relay_command("mock.unreachable")
def unreachable_workers() -> list[str]: ...


@main_command("mock.idle")
def stop_intercepting() -> None: ...


@main_command("network.held")
def take_held(bytes: int, quiet_ms: int) -> Literal["busy", "more", "done"]:
    """Have about so many bytes sent as events. `busy`: none, since a piece came within `quiet_ms`."""


@relay_command("network.settle")
def settle_bodies() -> None: ...
