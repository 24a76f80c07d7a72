"""Real input on macOS, which cannot be run here: what is asked of pynput."""

import asyncio
import importlib.util
import sys
from types import SimpleNamespace

import pytest

from electroscope.desktop import screen


class Mouse:
    """As pynput's on macOS: once it is entered, it counts the presses and puts that in each event."""

    position, count = (0, 0), None

    def __init__(self):
        self.events = []

    def __enter__(self):
        self.count = 0

    def press(self, button):
        self.count = None if self.count is None else self.count + 1
        self.events.append(("down", self.position, self.count))

    def release(self, button):
        self.events.append(("up", self.position, self.count))


@pytest.fixture
def mouse(monkeypatch):
    """Of a Mac with a Retina display."""
    mouse = Mouse()
    pynput = SimpleNamespace(
        mouse=SimpleNamespace(Controller=lambda: mouse, Button={"left": "left"}),
        keyboard=SimpleNamespace(Controller=object),
    )
    monkeypatch.setitem(sys.modules, "pynput", pynput)
    monkeypatch.setitem(sys.modules, "HIServices", SimpleNamespace(AXIsProcessTrusted=lambda: True))
    spec = importlib.util.find_spec("electroscope.desktop.portable")
    spec.loader.exec_module(portable := importlib.util.module_from_spec(spec))
    portable.sys = SimpleNamespace(platform="darwin")
    portable.Portable.size = lambda _: (2880, 1800, 2)
    monkeypatch.setattr(screen, "_connect", lambda _: portable.Portable())
    return mouse


def test_the_presses_of_one_click_are_counted_and_the_next_click_starts_again(mouse):
    async def work():
        real = screen.Screen({})
        for count in (2, 1, 3):
            await real.click((200, 100), "left", count, [])
        await real.drag((200, 100), (200, 100), 1, 0, "left", [])
        await real.close()

    asyncio.run(work())
    assert mouse.events == [
        (way, (100, 50), count) for count in (1, 2, 1, 1, 2, 3, 1) for way in ("down", "up")
    ]
