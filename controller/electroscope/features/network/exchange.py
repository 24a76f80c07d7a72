"""All that is known of one request, as it was captured: nothing here is masked until it is read."""

import codecs
import re
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from electroscope.core.masking import mask_body, mask_header, mask_url
from electroscope.core.model import Model
from electroscope.core.records import RequestRecord

_CHARSET = re.compile(r"charset=\"?([\w-]+)", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_TEXT_TYPE = re.compile(r"^text/|json|xml|javascript|urlencoded")
# Keeps bytes that are not UTF-8, as in a form with a file, through masking.
_LOSSLESS = "surrogateescape"


class SocketMessage(Model):
    t: float
    direction: Literal["sent", "received"]
    type: str
    """`text`, `binary` (whose `data` is base64), or the name of a server-sent event."""
    data: str
    bytes: int
    truncated: bool | None = None


@dataclass(frozen=True)
class Content:
    """A body, ready to be shown."""

    data: bytes
    text: str | None
    """None for a binary one."""


@dataclass(slots=True)
class Message:
    """A request or a response."""

    header_text: str = ""
    on_wire: bool = False
    """Whether the headers are those on the wire, which have the cookies."""
    body: bytearray = field(default_factory=bytearray)
    size: int = 0
    """Of the whole body, of which `body` may be only the start."""
    evicted: bool = False

    def headers(self, reveal: bool) -> list[tuple[str, str]]:
        pairs = [line.partition(": ")[::2] for line in self.header_text.split("\n") if line]
        return pairs if reveal else [(name, mask_header(name, value)) for name, value in pairs]

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers(reveal=True) if key.lower() == name), "")

    def content(self, reveal: bool, *, unicode: bool = False) -> Content | None:
        """With `unicode`, the browser has already turned any text into UTF-8."""
        if not self.body:
            return None
        data, kind = bytes(self.body), self.header("content-type")
        text = _decode(data, kind, unicode)
        if reveal:
            return Content(data, text)
        if text is not None:
            masked = mask_body(text)
            return Content(data if masked == text else masked.encode(), masked)
        if kind.startswith("multipart/"):
            data = mask_body(data.decode(errors=_LOSSLESS)).encode(errors=_LOSSLESS)
        return Content(data, None)

    def shortfall(self) -> str | None:
        """Why some of the body is missing."""
        if self.evicted:
            return "was dropped to stay within the memory budget"
        if len(self.body) >= self.size:
            return None
        if self.body:
            return f"is cut to its first {len(self.body)} of {self.size} bytes"
        return "was not copied: it is too large, or media, or was gone from the page too soon"


def _decode(data: bytes, content_type: str, unicode: bool) -> str | None:
    declared = _CHARSET.search(content_type)
    charsets = [declared[1], "utf-8"] if declared else ["utf-8"]
    for charset in reversed(charsets) if unicode else charsets:
        try:
            # Proves that it names a text encoding, which "zip" or "hex" does not.
            b" ".decode(charset, "ignore")
            # Incremental, because a body that is cut short may end within a character.
            text = codecs.getincrementaldecoder(charset)().decode(data)
        except (LookupError, ValueError):
            continue
        if len(text) * 4 >= len(data) - 3 and text and not _CONTROL.search(text, 0, 4096):
            return text
    return data.decode(errors="replace") if _TEXT_TYPE.search(content_type) and 0 not in data else None


@dataclass(slots=True)
class Exchange:
    record: RequestRecord
    url: str
    keys: list[str]
    """What the agents call it. The last alone can end it: a download takes over from a navigation."""
    utility_id: str | None = None
    request: Message = field(default_factory=Message)
    response: Message = field(default_factory=Message)
    status_text: str = ""
    mime_type: str = ""
    protocol: str | None = None
    address: str | None = None
    served_by: str | None = None
    initiator: str | None = None
    saved_to: str | None = None
    note: str | None = None
    redirected_from: int | None = None
    redirected_to: int | None = None
    phases: dict[str, float] | None = None
    sent_at: float | None = None
    answered_at: float | None = None
    frames: deque[SocketMessage] | None = None
    frame_count: int = 0
    frame_bytes: int = 0

    def shown_url(self, reveal: bool) -> str:
        return self.url if reveal else mask_url(self.url)

    def shown_frames(self, reveal: bool) -> list[SocketMessage]:
        return [
            frame
            if reveal or frame.type == "binary"
            else frame.model_copy(update={"data": mask_body(frame.data)})
            for frame in tuple(self.frames or ())
        ]

    def content(self, message: Message, reveal: bool) -> Content | None:
        return message.content(reveal, unicode=message is self.response and self.record.source == "renderer")

    def response_type(self) -> str:
        return self.response.header("content-type") or self.mime_type

    def timing(self) -> dict[str, float]:
        """Milliseconds by phase, under HAR's names. `ssl` is part of `connect`; the rest add up."""
        start, duration = self.record.t, self.record.duration_ms
        end = None if duration is None else start + duration
        answered = self.answered_at or end
        if answered is None:
            return {}
        answered = max(min(answered, end or answered), start)
        sent = max(min(self.sent_at or start, answered), start)
        phases = dict(self.phases or {})
        blocked = sent - start - sum(ms for name, ms in phases.items() if name != "ssl")
        # Phases that do not fit are of a connection that was opened ahead of the request.
        phases = {"blocked": blocked, **phases} if blocked >= 0 else {"blocked": sent - start}
        phases["wait"] = answered - sent
        if end is not None:
            phases["receive"] = end - answered
        return {name: round(max(ms, 0), 2) for name, ms in phases.items()}

    def notes(self) -> list[str]:
        """What a reader would otherwise miss, or wonder about."""
        notes = [self.note] if self.note else []
        for side, message in (("request", self.request), ("response", self.response)):
            if not self.saved_to and (shortfall := message.shortfall()):
                notes.append(f"The {side} body {shortfall}.")
        if lost := self.frame_count - len(self.frames or ()):
            notes.append(f"The oldest {lost} messages were dropped to stay within the memory budget.")
        if self.record.duration_ms is None and self.record.status not in (None, 101):
            notes.append("The response has not ended: it is a stream, or the app has not read it.")
        return notes
