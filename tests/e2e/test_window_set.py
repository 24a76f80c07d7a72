import pytest

from support.client import eventually
from support.native import managed_display
from support.systems import WINDOWS


@pytest.fixture(scope="module", autouse=True)
def desktop(mcp):
    """Only a window manager can maximize or minimize."""
    with managed_display() as name:
        mcp.start("quirks/pictures", env={"DISPLAY": name})
        yield
        mcp.stop_app()


def test_bounds_and_zoom(mcp):
    bounds = {"x": 40, "y": 50, "width": 500, "height": 300}
    became = mcp.window_set(**bounds, zoom=2)
    assert (became["bounds"], became["zoom"], "notes" in became) == (bounds, 2, False)
    assert mcp.js("return [innerWidth, innerHeight]") == [250, 150]
    assert mcp.window_set(bounds={"width": 640}, zoom=1)["bounds"] == {**bounds, "width": 640}


def test_a_limit_is_named(mcp):
    mcp.main("electron.BrowserWindow.fromId(1).setMinimumSize(320, 200)")
    became = mcp.window_set(width=100)
    assert became["bounds"]["width"] == 320 and "minimum" in became["notes"][0]


def test_every_state_can_be_entered_and_pictured(mcp):
    for state in ("maximized", "minimized", "fullscreen", "normal", "hidden", "normal"):
        became = mcp.window_set(state=state)
        assert (became["state"], became.get("notes")) == (state, None)
        assert mcp.screenshot()["width"] == became["viewport"]["width"]
        # On Windows a maximized window's frame lies beyond the screen, and a minimized one has its old size.
        small = state in ("normal", "hidden") or (WINDOWS and state == "minimized")
        assert (became["bounds"]["width"] < 1280) is small


def test_bounds_leave_the_maximized_state(mcp):
    mcp.window_set(state="maximized")
    became = mcp.window_set(width=700, focus=True)
    assert (became["state"], became["bounds"]["width"], became["focused"]) == ("normal", 700, True)


@pytest.mark.parametrize("args", [{"width": 0}, {"zoom": 0}, {"state": "huge"}, {"bounds": {"w": 1}}])
def test_bad_arguments(mcp, args):
    assert mcp.fails("window_set", **args)["code"] == "BAD_ARGUMENT"


@pytest.mark.parametrize("state", ["hidden", "minimized"])
def test_a_page_is_hidden_with_its_window_and_wakes_only_for_input_and_pictures(mcp, state):
    def visibility():
        return mcp.js("return document.visibilityState")

    def draws():
        return mcp.js(
            "return new Promise((say) => { requestAnimationFrame(say); setTimeout(say, 200, false) })"
        )

    mcp.window_set(state="normal")
    mcp.js("window.heard = []; document.onvisibilitychange = () => heard.push(document.visibilityState)")
    mcp.js("document.onclick = () => window.clicked = true; window.clicked = false")
    mcp.main(f"electron.BrowserWindow.fromId(1).{'hide' if state == 'hidden' else 'minimize'}()")
    # The frame after window_set may still be being copied.
    eventually(lambda: visibility() == "hidden" and not draws())
    mcp.snapshot()
    assert mcp.js("return heard") == ["hidden"] and not draws()

    for use in (lambda: mcp.click(selector="body", position={"x": 3, "y": 3}), mcp.screenshot):
        use()
        eventually(lambda: visibility() == "hidden" and not draws())
    assert mcp.js("return clicked")
    mcp.window_set(state="normal")
    eventually(lambda: visibility() == "visible" and mcp.js("return document.hasFocus()"))
