"""Network."""

import asyncio
import mimetypes
import re
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field, field_validator

from electroscope.app.call import Call
from electroscope.app.workspace import Workspace
from electroscope.core.cap import REPLY_BYTES
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.masking import mask_body, mask_header
from electroscope.core.model import Args, Model
from electroscope.core.records import RequestRecord
from electroscope.core.text import dumps, shorten, size
from electroscope.dispatch.arguments import Milliseconds, RevealArgs
from electroscope.dispatch.paging import ListArgs, Page, read_page
from electroscope.dispatch.tool import tool
from electroscope.features.network.capture import NetworkCapture
from electroscope.features.network.exchange import Content, Exchange, Message, SocketMessage
from electroscope.features.network.mocks import Mocks
from electroscope.features.network.reach import UNSEEN, gaps
from electroscope.features.network.rules import Rule

_NO_AGENT = "No agent runs in main, so its requests are neither seen nor mocked."
_UNRELIABLE = (
    "Electron 41.1 fails some of a window's other requests (ERR_FAILED) while there are rules. Clear them "
    "soon, or launch the app with start_app, whose agent prevents that."
)
_BUSY = "A process is too busy to take the rules now. Until it is free, it goes by the old ones."
_PREVIEW_CHARS = 1000
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t\x20-\x7e]*")


class RequestsArgs(ListArgs, RevealArgs):
    url: str | None = None
    """Text to contain."""
    method: str | None = None
    source: Literal["renderer", "main", "utility", "all"] = "all"
    failed: bool | None = None
    """An error, or a status from 400."""


class RequestList(Page):
    requests: list[RequestRecord]


@tool(needs="journal", core=True, read_only=True)
async def network_requests(call: Call, args: RequestsArgs) -> RequestList:
    """Requests of every process, window and worker, with WebSockets and downloads.
    network_request has a row's headers and bodies."""
    text, method = (args.url or "").casefold(), (args.method or "").upper()

    def keep(row: RequestRecord) -> bool:
        return (
            args.source in ("all", row.source)
            and args.failed in (None, row.failed)
            and (not method or method == row.method.upper())
            and text in row.url.casefold()
        )

    rows, page = await read_page(call, args, ["network"], keep)
    blind = call.app.process.hello is None and args.source != "renderer"
    if blind and args.source == "main":
        raise ToolError("ERROR", "no_agent", _NO_AGENT, "Windows' requests are seen: leave out `source`.")
    hints = [
        page.get("hint"),
        not page["total"] and f"None matches. Not seen: {UNSEEN}.",
        blind and _NO_AGENT,
    ]
    return RequestList(requests=rows, **{**page, "hint": _joined(hints)})


class RequestArgs(RevealArgs):
    id: int


class RequestDetails(RequestRecord):
    status_text: str | None = None
    request_headers: dict[str, str]
    response_headers: dict[str, str]
    request_body: str | None = None
    """Text. Only its start if there is a `requestBodyFile`, which also takes a binary body."""
    request_body_file: str | None = None
    request_body_bytes: int | None = None
    response_body: str | None = None
    """Decompressed, and otherwise like `requestBody`."""
    response_body_file: str | None = None
    response_body_bytes: int | None = None
    frames: list[SocketMessage] | None = None
    """The messages of a WebSocket or an event source: the newest, if there is a `framesFile`."""
    frames_file: str | None = None
    timing: dict[str, float]
    """Milliseconds by phase, as in HAR."""
    redirected_from: int | None = None
    redirected_to: int | None = None
    served_by: str | None = None
    """`cache` or `service_worker`."""
    initiator: str | None = None
    """The calls in the page that made it, through source maps."""
    saved_to: str | None = None
    """Where a download went."""
    notes: list[str] | None = None


@tool(needs="journal", read_only=True)
async def network_request(call: Call, args: RequestArgs) -> RequestDetails:
    """Headers, bodies, timing and WebSocket frames of a network_requests row. Large and binary bodies go to a
    file."""
    app, reveal = call.app, args.reveal
    requests = app.state(NetworkCapture)
    await requests.settle()
    if not (exchange := requests.exchanges.get(args.id)):
        dropped = 0 < args.id <= requests.last_id
        error = (
            f"Request {args.id} was dropped to stay within the memory budget."
            if dropped
            else f"No request has id {args.id}."
        )
        raise ToolError("NOT_FOUND", "no_request", error, "Take an id from network_requests.")
    initiator = await app.sources.rewrite(exchange.initiator or "", 2)
    details = RequestDetails(
        **{**dict(exchange.record), "url": exchange.url},
        status_text=exchange.status_text or None,
        request_headers=_header_table(exchange.request, reveal),
        response_headers=_header_table(exchange.response, reveal),
        timing=exchange.timing(),
        redirected_from=exchange.redirected_from,
        redirected_to=exchange.redirected_to,
        served_by=exchange.served_by,
        initiator=initiator or None,
        saved_to=exchange.saved_to,
        notes=exchange.notes() or None,
    )
    await _add_payloads(details, exchange, reveal, app.workspace)
    return details


def _header_table(message: Message, reveal: bool) -> dict[str, str]:
    table: dict[str, str] = {}
    for written, value in message.headers(reveal):
        name = written.lower()
        separator = "\n" if name == "set-cookie" else ", "
        table[name] = f"{table[name]}{separator}{value}" if name in table else value
    return table


async def _add_payloads(
    details: RequestDetails, exchange: Exchange, reveal: bool, workspace: Workspace
) -> None:
    """Fill the room that is left in the reply. What does not fit goes to files."""

    def room() -> int:
        return REPLY_BYTES - 1500 - size(details.to_json())

    def save(name: str, suffix: str, data: bytes) -> str | None:
        file = workspace.save_result(f"{name}-{details.id}", suffix, data)
        if not file:
            details.notes = [*(details.notes or []), f"No disk could take the whole {name}."]
        return str(file) if file else None

    def place(name: str, content: Content | None, kind: str, limit: int) -> tuple[str | None, str | None]:
        if content is None:
            return None, None
        if content.text is not None and len(content.text) <= limit and size(content.text) <= limit:
            return content.text, None
        suffix = mimetypes.guess_extension(kind.partition(";")[0].strip())
        file = save(name, suffix or (".bin" if content.text is None else ".txt"), content.data)
        return content.text and shorten(content.text, _PREVIEW_CHARS), file

    request = await asyncio.to_thread(exchange.content, exchange.request, reveal)
    response = await asyncio.to_thread(exchange.content, exchange.response, reveal)
    details.request_body_bytes = exchange.request.size or None
    details.response_body_bytes = exchange.response.size or None
    details.request_body, details.request_body_file = place(
        "request", request, exchange.request.header("content-type"), room() // 2
    )
    details.response_body, details.response_body_file = place(
        "response", response, exchange.response_type(), room()
    )
    if exchange.frame_count or details.resource_type in ("websocket", "eventsource"):
        frames, left = exchange.shown_frames(reveal), room()
        details.frames = frames
        if room() < 0:
            details.frames_file = save(
                "frames", ".json", dumps([frame.to_json() for frame in frames]).encode()
            )
            details.frames = _newest(frames, left)


def _newest(frames: list[SocketMessage], room: int) -> list[SocketMessage]:
    kept = []
    for frame in reversed(frames):
        cut = {"data": frame.data[:_PREVIEW_CHARS], "truncated": True}
        shown = frame.model_copy(update=cut) if len(frame.data) > _PREVIEW_CHARS else frame
        room -= size(shown.to_json()) + 1
        if room < 0:
            break
        kept.append(shown)
    return kept[::-1]


class MockArgs(Args):
    url: str | None = Field(None, min_length=1, max_length=2000)
    """A glob: `*/api/notes/*`."""
    method: str | None = None
    status: int | None = Field(None, ge=200, le=599)
    body: str | None = None
    headers: dict[str, str] | None = None
    delay_ms: Milliseconds | None = None
    """Alone, delays the real request."""
    abort: bool = False
    times: int | None = Field(None, ge=1)
    clear: bool = False
    """Remove the rules for `url`, or all."""

    @field_validator("body", mode="before")
    @classmethod
    def _as_text(cls, body: Any) -> Any:
        return dumps(body) if isinstance(body, dict | list | bool) else body


class MockRules(Model):
    rules: list[Rule]
    """Those in force, in the order that they are tried: newest first."""
    hint: str | None = None


@tool()
async def network_mock(call: Call, args: MockArgs) -> MockRules:
    """Answer, delay or abort matching requests of every process. The newest rule wins. With no arguments,
    lists the rules."""
    mocks, rule = call.app.state(Mocks), _rule_of(args)
    if args.clear:
        mocks.clear(args.url)
    if rule:
        mocks.add(rule)
    hints = [
        (rule or args.clear) and not await mocks.publish() and _BUSY,
        not call.app.has_agent and _NO_AGENT,
        mocks.rules and mocks.unreliable and _UNRELIABLE,
        *(await gaps(call.app, rule) if rule else ()),
    ]
    return MockRules(rules=[_shown(rule) for rule in mocks.rules], hint=_joined(hints))


def _joined(hints: Iterable[object]) -> str | None:
    return " ".join(hint for hint in hints if isinstance(hint, str)) or None


def _rule_of(args: MockArgs) -> Rule | None:
    answers = (args.status, args.body, args.headers) != (None, None, None)
    acts = answers or args.abort or args.delay_ms is not None
    if not acts:
        if (args.url or args.method or args.times) and not args.clear:
            raise bad_argument("The rule does nothing.", "Give status, body, delayMs or abort; or clear.")
        return None
    if args.url is None:
        raise bad_argument(
            "A rule needs url.", 'Give a glob such as "*/api/notes", or "*" for every request.'
        )
    if not re.match(r"[*/{]|[^/]*:/|[^/:]*\*", args.url):
        hint = f'A glob covers the whole address: try "*{args.url}*".'
        raise bad_argument(f"No address can match {args.url!r}.", hint)
    if answers and args.abort:
        raise bad_argument(
            "A rule cannot both answer and abort.", "Leave out abort, or status, body and headers."
        )
    for name, value in (args.headers or {}).items():
        if not (_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(value)):
            hint = "A name has no spaces or colons, and a value is one line of ASCII."
            raise bad_argument(f"The header {shorten(name, 100)!r} is not valid in HTTP.", hint)
    return Rule(
        url=args.url,
        method=args.method.upper() if args.method else None,
        status=args.status or (200 if answers else None),
        body=args.body,
        headers=args.headers,
        delay_ms=args.delay_ms,
        abort=args.abort or None,
        times=args.times,
    )


def _shown(rule: Rule) -> Rule:
    headers = rule.headers and {name: mask_header(name, value) for name, value in rule.headers.items()}
    body = rule.body and shorten(mask_body(rule.body), 200)
    return rule.model_copy(update={"headers": headers, "body": body})
