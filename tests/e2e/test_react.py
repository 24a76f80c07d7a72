from pathlib import Path

import pytest

from support.client import FIXTURES, eventually

SOURCE = FIXTURES / "gallery/src/components/app.jsx"
BUILDS = ["19-dev", "19-prod", "18-dev", "18-prod"]


@pytest.fixture(scope="module")
def load(mcp):
    mcp.start("gallery", args=["--page=plain", "--js-flags=--expose-gc"])

    def open_page(name, ready="#add"):
        path = str(FIXTURES / f"gallery/dist/{name}.html")
        mcp.main("await electron.BrowserWindow.getAllWindows()[0].loadFile(arg)", arg=path)
        mcp.wait_for_selector(selector=ready)

    return open_page


@pytest.fixture(params=BUILDS)
def build(request, load):
    load(f"components-{request.param}")
    return request.param


def outline(tree):
    """The lines of a tree without their handles."""
    return ["".join(part for part in line.replace("] ", "[").split("[")[::2]) for line in tree.splitlines()]


def rendered(mcp, **args):
    return {row.pop("name"): row for row in mcp.react_renders(**args)["components"]}


def test_the_tree_and_the_selector_see_every_kind_of_component(mcp, build):
    mcp.click(selector="#toggle")
    assert outline(mcp.react_tree()["tree"]) == [
        "root div#stage",
        "  App",
        "    Counter",
        "      Total",
        "      Caption",
        "      Badge (memo)",
        "    Field (memo, forwardRef)",
        "    Clock (class)",
        '    Row key="oak"',
        '    Row key="elm"',
        "    Dialog (in a portal)",
        "root div#second",
        "  StatusBar",
    ]
    assert mcp.exists(selector="react=Row")["count"] == 2
    assert mcp.get_text(selector='ul >> react=Row[name="elm"]')["text"] == "elm"
    assert mcp.get_text(selector="react=Dialog")["text"] == "A dialog"
    assert mcp.get_text(selector="react=StatusBar")["text"] == "Ready"
    assert mcp.get_attribute(selector="react=Field", name="aria-label")["value"] == "Title"


def test_a_handle_reads_the_current_values_render_after_render(mcp, build):
    counter = mcp.react_inspect(selector="#add")
    assert (counter["name"], counter["props"]) == ("Counter", {"step": 2})
    assert [hook["kind"] for hook in counter["hooks"]] == ["useState", "useReducer", "useRef", "useEffect"]
    assert counter["context"] == [{"name": "Theme", "value": "dark"}]
    assert [owner["name"] for owner in counter["owners"]] == ["App"]
    source = counter["source"]
    assert source["mapped"] and Path(source["file"]) == SOURCE
    assert "function Counter" in SOURCE.read_text().splitlines()[source["line"] - 1]
    for clicks in (1, 2, 3):
        mcp.click(selector="react=Counter >> button")
        hooks = mcp.react_inspect(handle=counter["handle"])["hooks"]
        assert [hook["value"] for hook in hooks[:2]] == [2 * clicks, clicks]
    total = mcp.react_inspect(selector="#total")
    assert (total["props"], total["owners"][0]["handle"]) == ({"value": 6}, counter["handle"])


def test_renders_say_what_changed(mcp, build):
    assert rendered(mcp, since=0)["Row"] == {"count": 2, "mounts": 2}
    cursor = mcp.react_renders()["cursor"]
    mcp.click(selector="#add")
    assert rendered(mcp) == {
        "Counter": {"count": 1, "hooks": [0, 1]},
        "Total": {"count": 1, "props": ["value"]},
        "Caption": {"count": 1, "unchanged": 1},
    }
    mcp.click(selector="#tick")
    assert rendered(mcp) == {"Clock": {"count": 1, "state": ["ticks"]}}
    assert mcp.react_inspect(selector="react=Clock")["state"] == {"ticks": 1, "zone": "UTC"}
    mcp.click(selector="#theme")
    assert rendered(mcp, since=cursor)["Counter"] == {"count": 2, "hooks": [0, 1], "context": ["Theme"]}


def test_a_handle_dies_with_its_component_and_holds_nothing(mcp, load):
    load("components-19-prod")
    mcp.click(selector="#toggle")
    handle = mcp.react_inspect(selector="react=Dialog")["handle"]
    counter = mcp.react_inspect(selector="react=Counter")["handle"]
    mcp.click(selector="#toggle")
    assert mcp.fails("react_inspect", handle=handle)["reason"] == "stale_ref"
    # React itself keeps the previous tree until the next render.
    mcp.click(selector="#theme")
    eventually(
        lambda: mcp.js("await gc({ type: 'major', execution: 'async' }); return !dialogPayload.deref()")
    )
    load("components-19-prod")
    mcp.react_tree()
    assert mcp.fails("react_inspect", handle=counter)["reason"] == "stale_ref"


def test_the_tree_can_be_narrowed(mcp, load):
    load("components-19-dev")
    shallow = mcp.react_tree(depth=1)
    assert (shallow["count"], shallow["omitted"]) == (2, 8)
    assert outline(mcp.react_tree(match="tot")["tree"]) == [
        "root div#stage",
        "  App",
        "    Counter",
        "      Total",
    ]
    assert outline(mcp.react_tree(selector="react=Counter")["tree"])[:2] == ["Counter", "  Total"]
    assert mcp.react_inspect(selector="react=App")["name"] == "App"
    assert mcp.react_inspect(selector="#stage")["name"] == "App"
    assert mcp.react_inspect(selector="react=Row >> nth=1")["props"] == {"name": "elm"}
    assert mcp.fails("react_inspect", selector="react=Nothing")["reason"] == "no_match"
    assert mcp.fails("react_inspect", selector="react=Row[")["code"] == "BAD_ARGUMENT"
    assert mcp.fails("react_inspect")["code"] == "BAD_ARGUMENT"


def test_a_build_with_no_source_map_says_so(mcp, load):
    load("components-unmapped")
    source = mcp.react_inspect(selector="#add")["source"]
    assert not source["mapped"] and "no source map" in source["note"]
    assert source["file"].endswith("components-unmapped.js")
    assert mcp.react_inspect(selector="react=Badge")["name"] == "Badge2"


def test_the_apps_own_hook_and_fast_refresh_keep_working(mcp, load):
    load("components-refresh", "#greeting")
    before = mcp.react_inspect(selector="#greeting")["handle"]
    assert mcp.js("hotUpdate(); return hookCommits") == 2
    assert mcp.get_text(selector="#greeting")["text"] == "second"
    assert mcp.react_inspect(handle=before)["name"] == "EditedGreeting"
    assert "EditedGreeting" in rendered(mcp, since=0)


def test_renders_are_still_counted_after_a_portal_into_a_frame(mcp, load):
    load("components-19-prod")
    mcp.js("window.outlet = document.body.appendChild(document.createElement('iframe')).contentDocument.body")
    mcp.click(selector="#toggle")
    mcp.click(selector="iframe >> internal:control=enter-frame >> #dialog")
    mcp.click(selector="#add")
    assert rendered(mcp)["Counter"]["count"] == 1


def test_a_component_in_a_pop_out_window_has_its_source(mcp, load):
    load("components-19-prod")
    mcp.js("window.outlet = open('').document.body")
    [_, popup] = eventually(lambda: (listed := mcp.windows_list()["windows"])[1:] and listed)
    mcp.click(selector="#toggle")
    source = mcp.react_inspect(selector="#dialog", windowId=popup["windowId"])["source"]
    mcp.js("outlet.ownerDocument.defaultView.close()")
    assert source["mapped"] and Path(source["file"]) == SOURCE


def test_a_page_without_react_says_so(mcp, load):
    load("plain", "#plain")
    for tool, args in [("react_tree", {}), ("react_inspect", {"selector": "p"}), ("react_renders", {})]:
        assert mcp.fails(tool, **args)["reason"] == "no_react"
    assert mcp.fails("click", selector="react=App", timeoutMs=300)["reason"] == "no_react"
