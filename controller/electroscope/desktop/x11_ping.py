"""Waits until another X11 client has handled the events that it was sent."""

import contextlib
import select
import time
from typing import Any

from Xlib import X, error
from Xlib.protocol.event import ClientMessage

_ANSWER_SECONDS = 2
_DEAF_SECONDS = 0.25


def catch_up(display: Any, window: Any) -> None:
    """By EWMH's ping, which a client answers in its turn. One that takes no ping is given a moment."""
    with contextlib.suppress(error.XError):
        if window and display.get_atom("_NET_WM_PING") in (window.get_wm_protocols() or ()):
            # Chromium's GTK has a connection of its own, which is served between the two answers.
            if _ping(display, window):
                _ping(display, window)
            return
    time.sleep(_DEAF_SECONDS)


def _ping(display: Any, window: Any) -> bool:
    root, now = display.screen().root, time.monotonic()
    # The client sends these back to the root window. The time stamp tells its answer from any other.
    words = [display.get_atom("_NET_WM_PING"), int(now * 1e6) % 2**31, window.id, 0, 0]
    root.change_attributes(event_mask=X.SubstructureNotifyMask)
    try:
        kind = display.get_atom("WM_PROTOCOLS")
        window.send_event(ClientMessage(window=window, client_type=kind, data=(32, words)))
        display.sync()
        while (left := now + _ANSWER_SECONDS - time.monotonic()) > 0:
            if not display.pending_events():
                select.select([display], [], [], left)
                continue
            event = display.next_event()
            if event.type == X.ClientMessage and list(event.data[1][:3]) == words[:3]:
                return True
        return False
    finally:
        root.change_attributes(event_mask=X.NoEventMask)
