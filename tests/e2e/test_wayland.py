"""The main job under a Wayland compositor, with and without XWayland, and what differs there."""

import pytest
from PIL import Image

from support.client import eventually
from support.wayland import compositor

pytestmark = pytest.mark.only_on("linux")

RED, BLUE, GREEN = (255, 0, 0), (0, 0, 255), (0, 128, 0)
PAGE = """data:text/html,<body style="margin:0;background:red">
<style>@media print { body { background: black !important } }</style>
<button style="position:fixed;top:0;width:80px;height:40px;background:blue;border:0">Go</button>
<div style="height:1000px"></div><div style="height:1000px;background:green"><input></div>
<script>heard = []; for (const type of ["click", "dblclick", "contextmenu", "beforeprint"])
addEventListener(type, () => heard.push(type))</script>"""


@pytest.fixture(scope="module", params=["alone", "with_xwayland"])
def session(request, mcp):
    with compositor(xwayland=request.param == "with_xwayland") as variables:
        yield variables
        mcp.stop_app()


@pytest.fixture(scope="module")
def notes(mcp, session):
    started = mcp.start("notes", env=session)
    assert mcp.main("return electron.app.commandLine.getSwitchValue('ozone-platform')") == "wayland"
    return started


def pixels(shot, *places):
    with Image.open(shot["path"]) as picture:
        return [picture.convert("RGB").getpixel(place) for place in places]


def test_the_main_job(mcp, notes):
    assert all(notes["capabilities"].values()) and not notes["notes"]
    mcp.click(selector="#note-3")
    assert mcp.click(selector="#save")["effects"]["ipc"]
    mcp.type(selector="#search", text="é and 日本")
    assert mcp.get_value(selector="#search")["value"] == "é and 日本"
    assert mcp.drag(selector="#sidebar-splitter", dx=30)["diagnosis"]["verdict"] == "ok"
    assert mcp.screenshot()["width"] == mcp.info()["viewport"]["width"]


def test_a_move_is_not_reported_as_made(mcp, notes):
    before = mcp.windows_list()["windows"][0]["bounds"]
    became = mcp.window_set(x=33, y=44, width=900)
    assert became["bounds"] == {**before, "width": 900}
    assert ["not moved" in note for note in became["notes"]] == [True]


@pytest.mark.parametrize("shown_first", [False, True])
def test_a_hidden_window_takes_input_and_gives_pictures(mcp, notes, shown_first):
    window = mcp.main(
        """
        const window = new electron.BrowserWindow({show: arg.show, width: 500, height: 400});
        await window.loadURL(arg.page);
        window.hide();
        return window.webContents.id
        """,
        arg={"show": shown_first, "page": PAGE},
    )
    there = {"windowId": window}
    assert mcp.click(selector="button", timeoutMs=4000, **there)["target"] == 'button "Go"'
    mcp.click(selector="button", clickCount=2, **there)
    mcp.click(selector="button", button="right", **there)
    shot = mcp.screenshot(**there)
    assert pixels(shot, (4, 4), (300, 200)) == [BLUE, RED] and "printed" in shot["notes"][0]

    mcp.type(selector="input", text="typed", **there)
    mcp.js("scrollTo(0, 900)", **there)
    in_view = mcp.screenshot(fullPage=False, **there)
    assert pixels(in_view, (4, 4), (300, 95), (300, 105)) == [BLUE, RED, GREEN]
    assert pixels(mcp.screenshot(fullPage=True, **there), (300, 995), (300, 1005)) == [RED, GREEN]
    assert mcp.js("return [scrollY, heard]", **there) == [900, ["click"] * 3 + ["dblclick", "contextmenu"]]

    refused = mcp.fails("drag", selector="button", dx=20, **there)
    assert refused["reason"] == "not_painted" and "Wayland" in refused["error"]
    mcp.window_set(state="normal", **there)
    assert "notes" not in mcp.screenshot(**there)
    mcp.main("electron.webContents.fromId(arg).close()", arg=window)
    eventually(lambda: mcp.windows_list()["count"] == 1)


def test_an_app_on_xwayland_is_as_on_x11(mcp):
    with compositor(xwayland=True) as variables:
        mcp.start("quirks/starts/plain.cjs", args=["--ozone-platform=x11"], env=variables)
        became = mcp.window_set(x=33, y=44, width=500)
        assert became["bounds"]["width"] == 500 and "Wayland" not in str(became.get("notes"))
        assert mcp.click(selector="button")["effects"]["changed"]
        assert "notes" not in mcp.screenshot()
        mcp.stop_app()
