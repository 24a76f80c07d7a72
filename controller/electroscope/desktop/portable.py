"""macOS and Windows, through pynput and Pillow. Other programs' windows are not listed there."""

import ctypes
import importlib
import re
import sys
from collections.abc import Sequence

from PIL import Image, ImageGrab
from pynput import keyboard, mouse

from electroscope.core.errors import ToolError
from electroscope.desktop.backend import Button, NativeWindow

_KEYS = {"Escape": "esc", "Control": "ctrl", "Meta": "cmd", "ContextMenu": "menu", "\n": "enter", "\t": "tab"}
_PER_MONITOR_DPI = 2


class Portable:
    def __init__(self) -> None:
        if sys.platform == "win32":
            # Otherwise Windows scales the pointer's coordinates, but not the screen's picture.
            ctypes.windll.shcore.SetProcessDpiAwareness(_PER_MONITOR_DPI)
        self._mouse, self._keyboard = mouse.Controller(), keyboard.Controller()
        self._pixels_per_point = self.size()[2] if sys.platform == "darwin" else 1

    def size(self) -> tuple[int, int, float]:
        if sys.platform == "win32":
            metric = ctypes.windll.user32.GetSystemMetrics
            return metric(0), metric(1), ctypes.windll.shcore.GetScaleFactorForDevice(0) / 100
        quartz = importlib.import_module("Quartz")
        mode = quartz.CGDisplayCopyDisplayMode(quartz.CGMainDisplayID())
        width, height = quartz.CGDisplayModeGetPixelWidth(mode), quartz.CGDisplayModeGetPixelHeight(mode)
        return width, height, width / quartz.CGDisplayModeGetWidth(mode)

    def windows(self) -> list[NativeWindow]:
        return []

    def grab(self, window: NativeWindow | None) -> Image.Image:
        try:
            return ImageGrab.grab().convert("RGB")
        except OSError as failure:
            hint = "Unlock the screen. On macOS, grant Screen Recording to the program that runs the server."
            raise ToolError("ERROR", "no_picture", f"The screen cannot be read: {failure}", hint) from None

    def activate(self, window_id: int) -> None:
        """Never asked for, since no window is listed: the app's own are raised by its main agent."""

    def move(self, x: float, y: float) -> None:
        self._check_trust()
        self._mouse.position = (int(x / self._pixels_per_point), int(y / self._pixels_per_point))

    def button(self, button: Button, down: bool) -> None:
        (self._mouse.press if down else self._mouse.release)(mouse.Button[button])

    def wheel(self, dx: int, dy: int) -> None:
        self._mouse.scroll(dx, -dy)

    def key(self, key: str, down: bool, ahead: Sequence[str] = ()) -> None:
        self._check_trust()
        if len(key) == 1 and key not in _KEYS:
            self._keyboard.touch(key, down)
            return
        name = _KEYS.get(key) or re.sub("(?<=[a-z])(?=[A-Z])", "_", key.removeprefix("Arrow")).lower()
        if name not in keyboard.Key.__members__:
            raise ToolError("ERROR", "no_key", f"This platform has no {key} key.", "Use background delivery.")
        self._keyboard.touch(keyboard.Key[name], down)

    def close(self) -> None:
        """It holds nothing."""

    def _check_trust(self) -> None:
        # macOS drops the input of a program that it does not trust, with no error.
        if sys.platform == "darwin" and not importlib.import_module("HIServices").AXIsProcessTrusted():
            hint = "Grant Accessibility to the program that runs the server, in System Settings."
            raise ToolError("ERROR", "not_permitted", "macOS does not let this process send input.", hint)
