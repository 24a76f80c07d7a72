"""X11, through python-xlib: EWMH for windows, and XTEST for input."""

import contextlib
import functools
import os
import re
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from Xlib import X, Xutil, error
from Xlib.display import Display
from Xlib.ext import composite, res
from Xlib.protocol.event import ClientMessage

from electroscope.core.errors import ToolError
from electroscope.core.geometry import Rect
from electroscope.desktop.backend import Button, NativeWindow
from electroscope.desktop.x11_keys import Keyboard

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_FARTHEST = 0x7FFF
_FROM_A_PAGER = 2
_REPAINT_SECONDS = 0.08
_ENVIRONMENT = threading.Lock()


@contextlib.contextmanager
def _authorized_by(file: str | None) -> Iterator[None]:
    """python-xlib takes the file's name from the environment alone."""
    with _ENVIRONMENT:
        before = os.environ.get("XAUTHORITY")
        os.environ["XAUTHORITY"] = file or before or str(Path.home() / ".Xauthority")
        try:
            yield
        finally:
            del os.environ["XAUTHORITY"]
            os.environ.update({"XAUTHORITY": before} if before else {})


class X11:
    def __init__(self, name: str, authority: str | None) -> None:
        try:
            # python-xlib prints a warning about an empty Xauthority file, and stdout may carry a protocol.
            with _authorized_by(authority), contextlib.redirect_stdout(sys.stderr):
                self._display: Any = Display(name)
        except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as failure:
            hint = "Give the server the DISPLAY and XAUTHORITY of a running X server."
            raise ToolError("ERROR", "no_display", f"Cannot open display {name}: {failure}", hint) from None
        # A window can close between any two requests about it.
        self._display.set_error_handler(lambda *_: None)
        self._root = self._display.screen().root
        self._keyboard = Keyboard(self._display, self._fake, self._typed_into)

    def size(self) -> tuple[int, int, float]:
        geometry = self._root.get_geometry()
        dpi = re.search(r"^Xft\.dpi:\s*(\d+)", self._text(self._root, "RESOURCE_MANAGER"), re.MULTILINE)
        return geometry.width, geometry.height, int(dpi[1]) / 96 if dpi else 1.0

    def windows(self) -> list[NativeWindow]:
        managed = (
            list(self._property(self._root, "_NET_CLIENT_LIST_STACKING")) if self._has_manager() else None
        )
        active = self._active() if managed is not None else self._focused()
        found = []
        for window_id in managed or []:
            with contextlib.suppress(error.XError):
                found.append(self._describe(self._window(window_id), active, popup=False))
        for child in self._root.query_tree().children:
            with contextlib.suppress(error.XError):
                attributes = child.get_attributes()
                popup = bool(attributes.override_redirect)
                drawn = attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput
                if drawn and (popup or managed is None) and not self._is_tooltip(child):
                    window = self._describe(child, active, popup=popup)
                    # Toolkits and window managers keep helper windows of one pixel, or off the screen.
                    if min(window.bounds[2:]) > 1 and window.bounds.x + window.bounds.width > 0:
                        found.append(window)
        return found

    def is_partial(self) -> bool:
        return self._is_xwayland

    @functools.cached_property
    def _is_xwayland(self) -> bool:
        # XWayland has had an extension of that name since 23.1. Before, its outputs had the name.
        if "XWAYLAND" in self._display.list_extensions():
            return True
        if not self._display.has_extension("RANDR"):
            return False
        screen = self._root.xrandr_get_screen_resources_current()
        outputs = (
            self._display.xrandr_get_output_info(one, screen.config_timestamp) for one in screen.outputs
        )
        return any(output.name.startswith("XWAYLAND") for output in outputs)

    def tree_bus(self) -> str | None:
        return self._text(self._root, "AT_SPI_BUS") or None

    def grab(self, window: NativeWindow | None) -> Image.Image:
        screen = Rect(0, 0, *self.size()[:2])
        try:
            if not window:
                return self._read(self._root, screen)
            others = self.windows()
            above = others[next((i for i, w in enumerate(others) if w.id == window.id), 0) + 1 :]
            covered = any(other.on_screen and other.frame.within(window.bounds) for other in above)
            area = window.bounds._replace(x=0, y=0)
            if covered or window.bounds.within(screen) != window.bounds:
                return self._read_unseen(self._window(window.id), area)
            return self._read(self._window(window.id), area)
        except error.XError as failure:
            hint = "A window must be open and not minimized. Under Wayland, the screen cannot be read."
            said = f"The X server gave no picture ({type(failure).__name__})."
            raise ToolError("ERROR", "no_picture", said, hint) from None

    def activate(self, window_id: int) -> None:
        window = self._window(window_id)
        if self._has_manager():
            kind = self._display.get_atom("_NET_ACTIVE_WINDOW")
            data = (32, [_FROM_A_PAGER, X.CurrentTime, 0, 0, 0])
            mask = X.SubstructureRedirectMask | X.SubstructureNotifyMask
            self._root.send_event(ClientMessage(window=window, client_type=kind, data=data), event_mask=mask)
        else:
            window.configure(stack_mode=X.Above)
            window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self._display.sync()

    def move(self, x: float, y: float) -> None:
        left, top = (int(min(max(side, 0), _FARTHEST)) for side in (x, y))
        self._fake(X.MotionNotify, x=left, y=top)

    def button(self, button: Button, down: bool, again: bool = False) -> None:
        self._fake(X.ButtonPress if down else X.ButtonRelease, _BUTTONS[button])

    def wheel(self, dx: int, dy: int) -> None:
        for button in [4 if dy < 0 else 5] * abs(dy) + [6 if dx < 0 else 7] * abs(dx):
            self._fake(X.ButtonPress, button)
            self._fake(X.ButtonRelease, button)

    def key(self, key: str, down: bool, ahead: Sequence[str] = ()) -> None:
        self._keyboard.key(key, down, ahead)

    def is_open(self) -> bool:
        try:
            self._display.sync()
        except (error.ConnectionClosedError, OSError):
            return False
        while self._display.pending_events():
            self._display.next_event()
        return True

    def close(self) -> None:
        with contextlib.suppress(error.ConnectionClosedError, OSError):
            self._keyboard.restore()
            self._display.close()

    def _fake(self, kind: int, detail: int = 0, **place: int) -> None:
        if not self._display.has_extension("XTEST"):
            hint = "Use background delivery, or enable XTEST in the X server."
            raise ToolError("ERROR", "unsupported_platform", "This X server takes no made-up input.", hint)
        self._display.xtest_fake_input(kind, detail, **place)
        self._display.sync()

    def _typed_into(self) -> Any:
        window_id = self._active() if self._has_manager() else self._focused()
        return self._window(window_id) if window_id else None

    def _window(self, window_id: int) -> Any:
        return self._display.create_resource_object("window", window_id)

    def _property(self, window: Any, name: str) -> Any:
        found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType, 1024)
        return found.value if found else ()

    def _text(self, window: Any, name: str) -> str:
        value = self._property(window, name)
        return value.decode(errors="replace") if isinstance(value, bytes) else ""

    def _has_manager(self) -> bool:
        # The property outlives a window manager that was killed; the window that it names does not.
        with contextlib.suppress(error.XError):
            for window_id in self._property(self._root, "_NET_SUPPORTING_WM_CHECK"):
                return bool(self._window(window_id).get_geometry())
        return False

    def _is_tooltip(self, window: Any) -> bool:
        tooltip = self._display.get_atom("_NET_WM_WINDOW_TYPE_TOOLTIP")
        return tooltip in self._property(window, "_NET_WM_WINDOW_TYPE")

    def _active(self) -> int:
        return next(iter(self._property(self._root, "_NET_ACTIVE_WINDOW")), 0)

    def _focused(self) -> int:
        window = self._display.get_input_focus().focus
        with contextlib.suppress(error.XError):
            while not isinstance(window, int) and window != self._root:
                if (parent := window.query_tree().parent) == self._root:
                    return int(window.id)
                window = parent
        return 0

    def _pid(self, window: Any) -> int:
        # The server's word comes first: _NET_WM_PID is often missing, or from another PID namespace.
        if self._display.has_extension("X-Resource"):
            asked = [{"client": window.id, "mask": res.LocalClientPIDMask}]
            for client in self._display.res_query_client_ids(asked).ids:
                if client.value and client.value[0]:
                    return int(client.value[0])
        return next(iter(self._property(window, "_NET_WM_PID")), 0)

    def _describe(self, window: Any, active: int, *, popup: bool) -> NativeWindow:
        geometry, origin = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        x, y, width, height = bounds = Rect(origin.x, origin.y, geometry.width, geometry.height)
        left, right, top, bottom = [*self._property(window, "_NET_FRAME_EXTENTS"), 0, 0, 0, 0][:4]
        iconic = next(iter(self._property(window, "WM_STATE")), None) == Xutil.IconicState
        modal = self._display.get_atom("_NET_WM_STATE_MODAL") in self._property(window, "_NET_WM_STATE")
        return NativeWindow(
            id=window.id,
            pid=self._pid(window),
            app_name=self._text(window, "WM_CLASS").rstrip("\0").rpartition("\0")[2],
            title=self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME"),
            bounds=bounds,
            frame=Rect(x - left, y - top, width + left + right, height + top + bottom),
            on_screen=window.get_attributes().map_state == X.IsViewable and not iconic,
            active=window.id == active,
            popup=popup,
            holds=next(iter(self._property(window, "WM_TRANSIENT_FOR")), 0) if modal else 0,
        )

    def _read(self, drawable: Any, area: Rect) -> Image.Image:
        size = int(area.width), int(area.height)
        reply = drawable.get_image(0, 0, *size, X.ZPixmap, 0xFFFFFFFF)
        if reply.depth not in (24, 32):
            said = f"The screen has {reply.depth} bits a pixel, and only 24 can be read."
            raise ToolError("ERROR", "unsupported_platform", said, "Run the X server at depth 24.")
        return Image.frombytes("RGB", size, reply.data, "raw", "BGRX")

    def _read_unseen(self, window: Any, area: Rect) -> Image.Image:
        """X keeps no pixels for what is covered. Redirected, the window paints them without being raised."""
        if not self._display.has_extension("Composite"):
            return self._read(window, area)
        window.composite_redirect_window(composite.RedirectAutomatic)
        pixmap = window.composite_name_window_pixmap()
        try:
            # No event tells that another client has finished painting.
            picture = self._read(pixmap, area)
            for _ in range(8):
                time.sleep(_REPAINT_SECONDS)
                last, picture = picture, self._read(pixmap, area)
                if picture == last:
                    break
            return picture
        finally:
            pixmap.free()
            window.composite_unredirect_window(composite.RedirectAutomatic)
            self._display.sync()
