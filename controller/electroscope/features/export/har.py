"""Requests as an HTTP Archive (HAR 1.2)."""

import base64
import datetime
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import parse_qsl, urljoin

from electroscope.core.masking import mask_url
from electroscope.core.text import dumps
from electroscope.features.network.exchange import Content, Exchange, Message
from electroscope.version import __version__

SIGNATURE = '{"log":{"version":"1.2","creator":{"name":"Electroscope"'

_VERSIONS = {"h2": "HTTP/2", "h3": "HTTP/3"}
_NO_TIMINGS = {"blocked": -1, "dns": -1, "connect": -1, "ssl": -1, "send": 0, "wait": 0, "receive": 0}
_OPCODES = {"text": 1, "binary": 2}


def render_har(exchanges: Iterable[Exchange], reveal: bool, comment: str) -> Iterator[str]:
    """Entry by entry, so that the bodies are never all in memory twice."""
    yield f'{SIGNATURE},"version":{dumps(__version__)}}},"comment":{dumps(comment)},"entries":['
    for index, exchange in enumerate(sorted(exchanges, key=lambda exchange: exchange.record.t)):
        yield ("," if index else "") + "\n" + dumps(_entry(exchange, reveal))
    yield "\n]}}\n"


def _entry(exchange: Exchange, reveal: bool) -> dict[str, Any]:
    record = exchange.record
    timings = {**_NO_TIMINGS, **exchange.timing()}
    started = datetime.datetime.fromtimestamp(record.t / 1000, datetime.UTC)
    protocol = exchange.protocol or ""
    version = _VERSIONS.get(protocol, protocol.upper() if protocol.startswith("http/") else "HTTP/1.1")
    optional = {
        "serverIPAddress": (exchange.address or "").strip("[]"),
        "comment": " ".join(exchange.notes()),
        "_windowId": record.window_id,
        "_mocked": record.mocked,
        "_error": record.error,
        **_messages(exchange, reveal),
    }
    return {
        "startedDateTime": started.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "time": round(sum(ms for name, ms in timings.items() if ms > 0 and name != "ssl"), 2),
        "request": {"httpVersion": version, **_request(exchange, reveal)},
        "response": {"httpVersion": version, **_response(exchange, reveal)},
        "cache": {},
        "timings": timings,
        "_source": record.source,
        "_resourceType": record.resource_type,
        **{name: value for name, value in optional.items() if value},
    }


def _request(exchange: Exchange, reveal: bool) -> dict[str, Any]:
    message, url = exchange.request, exchange.shown_url(reveal).partition("#")[0]
    request = {
        "method": exchange.record.method,
        "url": url,
        "queryString": _pairs(parse_qsl(url.partition("?")[2], keep_blank_values=True)),
        **_head(message, reveal, "cookie"),
        "bodySize": message.size,
    }
    if content := message.content(reveal):
        # HAR has no `encoding` for a request's body, and a field of our own begins with an underscore.
        request["postData"] = {"mimeType": message.header("content-type"), **_text(content, "_encoding")}
    return request


def _response(exchange: Exchange, reveal: bool) -> dict[str, Any]:
    message, status = exchange.response, exchange.record.status or 0
    content = exchange.content(message, reveal)
    target = message.header("location") if 300 <= status < 400 else ""
    if target.startswith("/") and "[" not in target:
        target = urljoin(exchange.url, target)
    return {
        "status": status,
        "statusText": exchange.status_text,
        **_head(message, reveal, "set-cookie"),
        "content": {
            "size": message.size,
            "mimeType": exchange.response_type() or "x-unknown",
            **(_text(content, "encoding") if content else {}),
        },
        "redirectURL": target if reveal else mask_url(target),
        "bodySize": -1 if message.header("content-encoding") or not status else message.size,
    }


def _head(message: Message, reveal: bool, cookie_header: str) -> dict[str, Any]:
    headers = message.headers(reveal)
    cookies = [
        pair.strip().partition("=")[::2]
        for name, value in headers
        if name.lower() == cookie_header
        for pair in value.split(";")[: None if cookie_header == "cookie" else 1]
    ]
    return {"headers": _pairs(headers), "cookies": _pairs(cookies), "headersSize": -1}


def _pairs(pairs: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in pairs]


def _text(content: Content, encoding_field: str) -> dict[str, str]:
    if content.text is not None:
        return {"text": content.text}
    return {"text": base64.b64encode(content.data).decode(), encoding_field: "base64"}


def _messages(exchange: Exchange, reveal: bool) -> dict[str, list[dict[str, Any]]]:
    """Under the names that Chrome's DevTools reads."""
    frames = exchange.shown_frames(reveal)
    if exchange.record.resource_type == "eventsource":
        events = [{"time": f.t / 1000, "eventName": f.type, "eventId": "", "data": f.data} for f in frames]
        return {"_eventSourceMessages": events}
    messages = [
        {
            "type": "send" if frame.direction == "sent" else "receive",
            "time": frame.t / 1000,
            "opcode": _OPCODES.get(frame.type, 2),
            "data": frame.data,
        }
        for frame in frames
    ]
    return {"_webSocketMessages": messages}
