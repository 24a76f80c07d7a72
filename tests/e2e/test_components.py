"""Components of other frameworks than React, and React in a preload's world."""

from functools import partial
from pathlib import Path

import pytest

from support.client import FIXTURES, eventually
from support.places import place_in

GALLERY = FIXTURES / "gallery"


place = partial(place_in, "frameworks")


@pytest.fixture(scope="module")
def app(mcp):
    mcp.start("frameworks")
    mcp.wait_for_selector(selector="#svelte .handle")
    return mcp


def test_a_vue_component_shows_its_props_state_and_owner(app):
    found = app.component_inspect(selector="#vue .handle")
    assert (found["framework"], found["name"], found["state"]) == ("vue", "SideBar", {"size": 200})
    assert found["props"]["maxSize"] == 260
    assert Path(found["source"]["file"]).name == "vue.js"
    assert found["usedAt"] == place("vue.js", "<SideBar")
    assert [owner["name"] for owner in found["owners"]] == ["Desk", "App"]


def test_a_secret_prop_is_masked_unless_it_is_asked_for(app):
    assert "4f9a" not in str(app.component_inspect(selector="#vue .handle"))
    revealed = app.component_inspect(selector="#vue .handle", reveal=True)
    assert revealed["props"]["apiToken"] == "tok-4f9a8b7c6d5e"


def test_a_svelte_component_shows_its_props_state_and_owner(app):
    found = app.component_inspect(selector="#svelte .handle")
    assert (found["framework"], found["name"]) == ("svelte", "SideBar")
    assert (found["props"], found["state"]) == ({"maxSize": 270}, {"size": 200})
    assert Path(found["source"]["file"]).name == "SideBar.svelte"
    assert found["usedAt"] == place("Desk.svelte", "<SideBar")
    assert [owner["name"] for owner in found["owners"]] == ["Desk"]


def test_a_custom_element_shows_its_attributes_and_fields(app):
    found = app.component_inspect(selector="side-bar .handle")
    assert (found["framework"], found["name"]) == ("custom-element", "side-bar")
    assert (found["props"], found["state"]) == ({"max-size": "280"}, {"size": 200})
    assert Path(found["source"]["file"]).name == "side-bar.js"


def test_an_element_of_no_component_says_so(app):
    assert app.fails("component_inspect", selector="#stage")["reason"] == "no_component"


@pytest.mark.parametrize(
    ("holder", "passed", "line"),
    [
        ("#vue", "max-size=260", ("vue.js", "<SideBar")),
        ("#svelte", "maxSize=270", ("Desk.svelte", "<SideBar")),
        ("side-bar", "max-size=280", ("index.js", "<side-bar")),
    ],
)
def test_a_drag_names_the_line_that_passes_its_limit(app, holder, passed, line):
    diagnosis = app.drag(selector=f"{holder} .handle", dx=150)["diagnosis"]
    app.drag(selector=f"{holder} .handle", dx=-diagnosis["evidence"]["handleMoved"])
    assert diagnosis["verdict"] == "clamped"
    assert f"`{passed}` ({place(*line)})" in diagnosis["summary"]


def test_a_handler_that_svelte_delegates_is_a_listener(app):
    diagnosis = app.drag(selector="#svelte .handle", dx=150)["diagnosis"]
    app.drag(selector="#svelte .handle", dx=-diagnosis["evidence"]["handleMoved"])
    press = {
        "type": "onpointerdown",
        "on": "div.handle",
        "location": place("SideBar.svelte", "function press"),
    }
    assert press in diagnosis["evidence"]["listeners"]


def test_react_in_a_preload_is_seen(app):
    window = app.main(
        """const window = new electron.BrowserWindow({ webPreferences: { preload: arg.preload } });
        await window.loadFile(arg.page);
        return window.webContents.id""",
        arg={
            "preload": str(GALLERY / "dist/components-preload.js"),
            "page": str(GALLERY / "dist/plain.html"),
        },
    )
    app.wait_for_selector(selector="#add", windowId=window)
    assert "Counter" in app.react_tree(windowId=window)["tree"]
    assert app.exists(selector="react=Row", windowId=window)["count"] == 2
    counter = app.react_inspect(selector="#add", windowId=window)
    assert (counter["name"], counter["props"]) == ("Counter", {"step": 2})
    assert Path(counter["source"]["file"]).name == "app.jsx"
    assert app.component_inspect(selector="#add", windowId=window)["name"] == "Counter"
    app.click(selector="#add", windowId=window)
    assert "Total" in [row["name"] for row in app.react_renders(windowId=window)["components"]]


class TestGallery:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def gallery(cls, mcp):
        mcp.start("gallery")

    def test_a_librarys_element_is_inspected_as_the_component_that_the_app_uses(self, mcp):
        mcp.js("await show('library/allotment-max')")
        written = mcp.component_inspect(selector=".split-view-view")
        assert (written["name"], written["library"]) == ("Allotment.Pane", True)
        assert written["props"]["maxSize"] == 300
        # The library wraps a plain child in a pane of its own.
        wrapped = mcp.component_inspect(selector=".split-view-view main")
        assert (wrapped["name"], wrapped["usedAt"]) == ("Allotment", written["owners"][0]["location"])
        assert wrapped["props"] == {"children": ["<Allotment.Pane />", "<main />"]}
        assert [owner["name"] for owner in wrapped["owners"]] == ["Allotted"]

    @pytest.mark.parametrize("closes", [False, True])
    def test_sources_are_found_after_a_pop_out_window_has_run_the_same_script(self, mcp, closes):
        mcp.restart_app()
        mcp.js("await show('library/allotment-max'); window.popOut = open('drags.html?pop-out')")
        mcp.wait_for(js="return 'show' in popOut", windowId=1)
        if closes:
            mcp.js("popOut.close()", windowId=1)
            eventually(lambda: len(mcp.windows_list()["windows"]) == 1)
        found = mcp.component_inspect(selector=".sash", windowId=1)
        assert Path(found["source"]["file"]).name == "modern.mjs"
        summary = mcp.drag(selector=".sash", dx=150, windowId=1)["diagnosis"]["summary"]
        assert "`maxSize=300` (libraries.jsx:" in summary
