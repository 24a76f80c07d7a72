"""macOS and Windows, through pynput and Pillow. Other programs' windows are known by their trees."""

import ctypes
import importlib
import re
import subprocess
import sys
import time
from collections.abc import Sequence

from PIL import Image, ImageGrab
from pynput import keyboard, mouse

from electroscope.core.errors import ToolError
from electroscope.desktop.backend import Button, NativeWindow

_KEYS = {"Escape": "esc", "Control": "ctrl", "Meta": "cmd", "ContextMenu": "menu", "\n": "enter", "\t": "tab"}
_PER_MONITOR_DPI = 2
# On macOS pynput's step is 10 pixels, where a wheel's notch moves 40.
_MAC_STEPS = 4
_MOVE_SECONDS = 0.2


class Portable:
    def __init__(self) -> None:
        if sys.platform == "win32":
            # Otherwise Windows scales the pointer's coordinates, but not the screen's picture.
            ctypes.windll.shcore.SetProcessDpiAwareness(_PER_MONITOR_DPI)
        self._mouse, self._keyboard = mouse.Controller(), keyboard.Controller()
        self._shifted = False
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

    def is_partial(self) -> bool:
        return False

    def tree_bus(self) -> str | None:
        return None

    def grab(self, window: NativeWindow | None) -> Image.Image:
        try:
            # On Windows, menus and transparent windows are layered.
            return ImageGrab.grab(include_layered_windows=True).convert("RGB")
        except (OSError, subprocess.CalledProcessError) as failure:
            hint = "Unlock the screen. On macOS, grant Screen Recording to the program that runs the server."
            raise ToolError("ERROR", "no_picture", f"The screen cannot be read: {failure}", hint) from None

    def activate(self, window_id: int) -> None:
        """Never asked for, since no window is listed: each is raised by its tree or its main agent."""

    def move(self, x: float, y: float) -> None:
        self._check_trust()
        place = self._mouse.position = (int(x / self._pixels_per_point), int(y / self._pixels_per_point))
        # macOS moves the pointer a moment later, and pynput presses wherever it then finds the pointer.
        end = time.monotonic() + _MOVE_SECONDS
        while tuple(map(round, self._mouse.position or place)) != place and time.monotonic() < end:
            time.sleep(0.005)

    def button(self, button: Button, down: bool, again: bool = False) -> None:
        # macOS reads a click's count from the event. pynput counts from the time its mouse is entered.
        if down and not again:
            self._mouse.__enter__()
        (self._mouse.press if down else self._mouse.release)(mouse.Button[button])

    def wheel(self, dx: int, dy: int) -> None:
        # A positive step goes up on both systems, and to the left on macOS.
        across, up = (-dx * _MAC_STEPS, -dy * _MAC_STEPS) if sys.platform == "darwin" else (dx, -dy)
        self._mouse.scroll(across, up)

    def key(self, key: str, down: bool, ahead: Sequence[str] = ()) -> None:
        self._check_trust()
        if key == "Shift":
            self._shifted = down
        if len(key) == 1 and key not in _KEYS:
            # pynput sends a capital as text, or on macOS as the A key, and no shortcut hears that.
            self._keyboard.touch(key.lower() if self._shifted and key.isascii() else key, down)
            return
        name = _KEYS.get(key) or re.sub("(?<=[a-z])(?=[A-Z])", "_", key.removeprefix("Arrow")).lower()
        if name not in keyboard.Key.__members__:
            raise ToolError("ERROR", "no_key", f"This platform has no {key} key.", "Use background delivery.")
        self._keyboard.touch(keyboard.Key[name], down)

    def is_open(self) -> bool:
        return True

    def close(self) -> None:
        """It holds nothing."""

    def _check_trust(self) -> None:
        # macOS drops the input of a program that it does not trust, with no error.
        if sys.platform == "darwin" and not importlib.import_module("HIServices").AXIsProcessTrusted():
            hint = "Grant Accessibility to the program that runs the server, in System Settings."
            raise ToolError("ERROR", "not_permitted", "macOS does not let this process send input.", hint)
