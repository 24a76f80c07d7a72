"""What followed an action, in few words."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import Field

from electroscope.core.model import Model, NamedValue
from electroscope.core.records import (
    ConsoleRecord,
    DialogRecord,
    IpcRecord,
    LogpointRecord,
    Record,
    RequestRecord,
    WindowRecord,
)
from electroscope.core.text import shorten

_R = TypeVar("_R", bound=Record)
_M = TypeVar("_M", bound=Model)

_ROWS = 5


class ErrorEffect(Model):
    text: str
    source: str
    location: str | None = None


class RequestEffect(Model):
    id: int
    """For network_request."""
    method: str
    url: str
    status: int | None = None
    error: str | None = None
    source: str
    mocked: bool | None = None


class IpcEffect(Model):
    kind: str = Field(validation_alias="type")
    direction: str
    channel: str
    error: str | None = None


class WindowEffect(Model):
    event: str
    """As in the timeline, or `shown`, `hidden`, `minimized`, `maximized`, `restored`, `resized`, `moved`,
    `fullscreen`, `always_on_top`, `zoomed`, `devtools`, `menu_bar`, `opacity` or `views_changed`."""
    window_id: int | None = None
    url: str | None = None
    detail: str | None = None


class DialogEffect(Model):
    type: str
    message: str
    state: str
    buttons: list[str] | None = None
    button: str | None = None
    file_paths: list[str] | None = None
    hint: str | None = None


class HitEffect(NamedValue):
    location: str
    source: str
    value: Any = None
    error: str | None = None
    locals: dict[str, Any] | None = None
    stack: list[str] | None = None


class Effects(Model):
    changed: bool
    """False when nothing but hover or focus followed."""
    page: list[str] | None = None
    """What changed in pages: `dom`, `value`, `scroll`, `selection`, `canvas`, `storage`, `clipboard`,
    `message`, `navigation`, `popup`, `print`, `title`, `theme`, or a `process` that main started."""
    files: list[str] | None = None
    """What main wrote, moved or deleted."""
    errors: list[ErrorEffect] | None = None
    requests: list[RequestEffect] | None = None
    ipc: list[IpcEffect] | None = None
    windows: list[WindowEffect] | None = None
    dialog: DialogEffect | None = None
    hits: list[HitEffect] | None = None
    """Of logpoints. They are no change."""
    pending: list[str] | None = None
    """Work of the action's that was still under way."""
    omitted: int | None = None
    """Rows left out of these lists. The timeline has them."""
    hint: str | None = None


class ActionResult(Model):
    """The base of every action's result."""

    target: str | None = None
    """The element that it hit, as `button "Save"`."""
    matches: int | None = None
    """How many elements the selector matched, if more than one."""
    effects: Effects | None = None


def summarize(
    records: Sequence[Record],
    *,
    page: Sequence[str] = (),
    windows: Sequence[WindowEffect] = (),
    files: Sequence[str] = (),
    pending: Sequence[str] = (),
) -> Effects:
    """`records` are the action's own; `windows` are changes that the journal does not record."""

    def of(kind: type[_R]) -> list[_R]:
        return [record for record in records if isinstance(record, kind)]

    # Failures first, so that they are never the rows left out.
    lists: dict[str, list[Any]] = {
        "errors": [_row(ErrorEffect, r) for r in _first(of(ConsoleRecord), lambda r: r.type == "pageerror")],
        "requests": [_row(RequestEffect, r) for r in _first(of(RequestRecord), lambda r: r.failed)],
        "ipc": [_row(IpcEffect, r) for r in _first(of(IpcRecord), lambda r: r.error is not None)],
        "windows": [*_window_rows(of(WindowRecord)), *windows],
        "hits": [_row(HitEffect, r) for r in of(LogpointRecord)],
        "files": [shorten(file, 300) for file in files],
    }
    dialogs = sorted(of(DialogRecord), key=lambda dialog: dialog.state == "open")
    return Effects(
        changed=bool(len(records) > len(lists["hits"]) or page or windows or files),
        page=sorted(page) or None,
        **{name: rows[:_ROWS] or None for name, rows in lists.items()},
        dialog=_row(DialogEffect, dialogs[-1]) if dialogs else None,
        pending=[shorten(name, 200) for name in dict.fromkeys(pending)][:_ROWS] or None,
        omitted=sum(len(rows[_ROWS:]) for rows in lists.values()) + len(dialogs[1:]) or None,
    )


def _first(records: list[_R], matters: Callable[[_R], bool]) -> list[_R]:
    return records if len(records) <= _ROWS else sorted(records, key=lambda record: not matters(record))


def _row(kind: type[_M], record: Record) -> _M:
    return kind.model_validate({k: shorten(v, 300) if isinstance(v, str) else v for k, v in record})


def _window_rows(records: list[WindowRecord]) -> list[WindowEffect]:
    """A new window's first address goes in its `opened` row."""
    rows: list[WindowEffect] = []
    for row in (_row(WindowEffect, record) for record in records):
        opened = next((r for r in rows if r.event == "opened" and r.window_id == row.window_id), None)
        if opened and row.event == "navigated":
            opened.url = row.url
        else:
            rows.append(row)
    return rows
