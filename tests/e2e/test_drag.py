"""The drag tool's arguments and results. Its verdicts are in test_drag_gallery.py."""

import shutil

import pytest
from PIL import Image, ImageColor

from electroscope.features.drag import picture
from support.client import FIXTURES, eventually

CSS = (FIXTURES / "gallery/src/drags/gallery.css").read_text().splitlines()
HANDLE = {"selector": ".handle", "dx": 150}
LOG_EVENTS = """
window.seen = [];
for (const type of ["mousedown", "mousemove", "mouseup", "keyup"]) {
  window[`on${type}`] = (e) => seen.push({ type, x: e.x, y: e.y, shift: e.shiftKey, t: e.timeStamp });
}
"""


@pytest.fixture(scope="module")
def show(mcp):
    mcp.start("gallery")
    return lambda name: mcp.js("await show(arg)", arg=name)


def width(mcp):
    return mcp.get_bbox(selector=".sidebar")["box"]["width"]


def verdict(result):
    return result["diagnosis"]["verdict"]


def test_from_to_and_detect_answer_with_electron_drivers_fields(mcp, show):
    show("react/effect")
    ends = {"from": {"x": 220, "y": 100}, "to": {"x": 320, "y": 100}}
    result = mcp.drag(**ends, detectSelector=".sidebar")
    assert (
        result.items() >= {**ends, "steps": 15, "strategy": "pointer-capture", "capturedTag": "DIV"}.items()
    )
    detect = result["detect"]
    assert (detect["before"]["width"], detect["after"]["width"], detect["moved"]) == (217, 317, True)


def test_a_limit_comes_with_its_rule_its_steps_and_a_picture(mcp, show):
    show("react/max-width")
    result = mcp.drag(**HANDLE, trace=True, picture=True)
    evidence = result["diagnosis"]["evidence"]
    assert evidence["limit"] == {
        "element": "aside.sidebar",
        "property": "max-width",
        "value": "263px",
        "size": 263,
        "rule": ".capped .sidebar",
        "location": f"gallery.css:{CSS.index('  max-width: 263px;') + 1}",
    }
    assert (evidence["stoppedAt"], evidence["state"]["value"]) == ({"x": 266}, 367)
    press, *moves, release = result["trace"]
    assert (press["received"], release["received"]) == (
        ["pointerdown", "mousedown"],
        ["pointerup", "mouseup"],
    )
    assert (len(moves), moves[-1]["handle"][0], moves[-1]["target"]) == (15, 263, "main.content")
    assert moves[0]["moved"]["aside.sidebar"][2] == 219
    assert sum(move.get("commits", 0) for move in moves) >= 5
    image = Image.open(result["picture"]).convert("RGB")
    ends = {picture.POINTER: (370, 250), picture.HANDLE: (266, 250 + picture.LANE)}
    assert {colour: image.getpixel(at) for colour, at in ends.items()} == {
        c: ImageColor.getrgb(c) for c in ends
    }


@pytest.mark.parametrize(
    ("name", "left_at"),
    [
        ("plain/at-limit", 217),
        ("plain/ignores-beyond", 298),
        ("plain/never-released", 367),
        ("react/uncaptured", 219),
    ],
)
def test_probing_leaves_the_app_as_the_drag_left_it(mcp, show, name, left_at):
    show(name)
    mcp.drag(**HANDLE)
    assert width(mcp) == left_at


def test_a_probe_across_the_drag_is_undone(mcp, show):
    show("dot/upright")
    reply = mcp.drag(selector=".grab", dx=150, trace=True)
    assert [step["handle"][1] for step in reply["trace"] if step["sent"] == "across"] == [94, 70]
    assert mcp.get_attribute(selector=".grab", name="cy")["value"] == "100"


def test_the_fallback_runs_only_for_a_dead_drag_and_owns_up(mcp, show):
    show("react/veiled")
    assert mcp.drag(**HANDLE, detectSelector=".sidebar", fiberFallback=False)["detect"]["moved"] is False
    result = mcp.drag(**{"from": {"x": 220, "y": 9}}, dx=150, detectSelector=".sidebar")
    assert (verdict(result), result["strategy"], width(mcp)) == ("covered", "react-fiber", 367)
    assert result["detect"]["moved"] and "a user could not have done" in result["diagnosis"]["summary"]

    show("react/max-width")
    mcp.drag(**HANDLE)
    # That drag selected text, so the next is cancelled; the fallback would move only the hidden state.
    result = mcp.drag(**HANDLE, detectSelector=".sidebar")
    assert (verdict(result), result["strategy"]) == ("cancelled", "pointer-capture")
    mcp.js("getSelection().removeAllRanges()")
    result = mcp.drag(**HANDLE, detectSelector=".sidebar")
    assert (verdict(result), result["strategy"], result["detect"]["moved"]) == (
        "clamped",
        "pointer-capture",
        False,
    )


def test_a_size_that_ran_past_its_css_limit_is_explained_on_the_way_back(mcp, show):
    show("plain/max-width")
    mcp.drag(**HANDLE)
    held = mcp.drag(selector=".handle", dx=-40)["diagnosis"]
    assert held["verdict"] == "clamped" and "still 64 px past" in held["summary"]
    late = mcp.drag(selector=".handle", dx=-150)["diagnosis"]
    assert late["verdict"] == "drift" and "first 64 px" in late["summary"]


def test_waypoints_holding_and_modifiers_reach_the_page(mcp, show):
    show("plain/card")
    mcp.js(LOG_EVENTS)
    result = mcp.drag(selector=".card", via=[{"x": 500, "y": 300}], dx=40, holdMs=150, modifiers=["Shift"])
    events = mcp.js("return seen")
    down = next(n for n, event in enumerate(events) if event["type"] == "mousedown")
    assert verdict(result) == "ok"
    assert events[down + 1]["t"] - events[down]["t"] >= 150
    assert any((event.get("x"), event.get("y")) == (500, 300) for event in events)
    assert [event["shift"] for event in events[down:]].count(False) == 1 and events[-1]["type"] == "keyup"


def test_the_button_is_released_when_the_call_is_cancelled_or_times_out(mcp, show):
    def count(kind):
        return mcp.js("return seen.filter((event) => event.type === arg).length", arg=kind)

    show("plain/mouse")
    mcp.js(f"{LOG_EVENTS} window.ownTimeout = setTimeout; window.ownStop = Event.prototype.stopPropagation")
    running = mcp.portal.start_task_soon(mcp.client.call_tool, "drag", {**HANDLE, "holdMs": 60_000})
    eventually(lambda: count("mousedown") == 1)
    running.cancel()
    eventually(lambda: count("mouseup") == 1)
    assert mcp.fails("drag", **HANDLE, holdMs=60_000, timeoutMs=1000)["code"] == "TIMEOUT"
    eventually(lambda: count("mouseup") == count("mousedown"))
    assert verdict(mcp.drag(**HANDLE)) == "ok"
    assert mcp.js("return setTimeout === ownTimeout && Event.prototype.stopPropagation === ownStop")


def test_a_zoomed_window_is_measured_in_css_pixels(mcp, show):
    zoom = "electron.BrowserWindow.getAllWindows()[0].webContents.setZoomFactor(arg)"
    mcp.main(zoom, arg=1.5)
    try:
        mcp.wait_for(js="return innerWidth === 600")
        show("plain/hairline")
        assert (verdict(mcp.drag(**HANDLE)), width(mcp)) == ("ok", 367)
        show("react/max-width")
        assert "46 of 150" in mcp.drag(**HANDLE)["diagnosis"]["summary"]
        show("plain/html5")
        assert verdict(mcp.drag(selector="#oak", toSelector="#ash")) == "ok"
    finally:
        mcp.main(zoom, arg=1)
        mcp.wait_for(js="return innerWidth === 900")


@pytest.mark.parametrize("name", ["react/incremental", "plain/per-frame"])
def test_every_move_arrives_and_the_selection_is_left_alone(mcp, show, name):
    show(name)
    mcp.js(LOG_EVENTS.replace("mouse", "pointer").replace("window[", "stage["))
    mcp.js("getSelection().selectAllChildren(document.querySelector('.sidebar'))")
    mcp.js("document.querySelector('.handle').addEventListener('mousedown', (e) => e.preventDefault())")
    assert (verdict(mcp.drag(**HANDLE)), width(mcp)) == ("ok", 367)
    kinds = [event["type"] for event in mcp.js("return seen") if event["type"].startswith("pointer")]
    held = kinds[kinds.index("pointerdown") + 1 : kinds.index("pointerup")]
    assert held == ["pointermove"] * 15
    assert mcp.js("return String(getSelection())") == "Folders"


def test_an_html5_drag_gets_one_move_a_frame(mcp, show):
    show("plain/html5")
    mcp.js(
        """let [frame, shown] = [0, stage];
        (function count() { if (shown.isConnected) frame = requestAnimationFrame(count); })();
        window.framesAt = new Map();
        stage.addEventListener("dragover", ({ y }) => framesAt.has(y) || framesAt.set(y, frame), true);"""
    )
    assert verdict(mcp.drag(selector="#oak", toSelector="#ash")) == "ok"
    frames = mcp.js("return [...framesAt.values()]")
    assert len(set(frames)) == len(frames) > 5


def test_a_hidden_window_is_dragged_like_any_other(mcp, show):
    window = "electron.BrowserWindow.getAllWindows()[0]"

    def hide(name):
        # An exhibit waits for a frame, and a hidden window that is left alone draws none.
        mcp.main(f"{window}.show()")
        show(name)
        mcp.main(f"{window}.hide()")

    try:
        for name in ("react/incremental", "plain/per-frame", "plain/eased"):
            hide(name)
            assert (verdict(mcp.drag(**HANDLE)), width(mcp)) == ("ok", 367), name
        hide("react/max-width")
        assert "46 of 150" in mcp.drag(**HANDLE)["diagnosis"]["summary"]
        hide("plain/html5")
        assert verdict(mcp.drag(selector="#oak", toSelector="#ash")) == "ok"
        assert mcp.main(f"return {window}.isVisible()") is False
    finally:
        mcp.main(f"{window}.show()")


def framed(mcp, scale=1):
    mcp.js(
        """const frame = stage.appendChild(document.createElement("iframe"));
        frame.style = "position: fixed; inset: 50px 100px; width: 700px; height: 400px; border: 5px solid";
        Object.assign(frame.style, { transform: `scale(${arg})`, transformOrigin: "0 0" });
        frame.src = "drags.html?inner#react/max-width";
        await new Promise((resolve) => { frame.onload = resolve; });""",
        arg=scale,
    )
    return "iframe >> internal:control=enter-frame >> "


def test_a_drag_inside_a_scaled_iframe_is_measured_in_the_windows_pixels(mcp, show):
    show("plain/canvas")
    result = mcp.drag(selector=f"{framed(mcp, 0.5)}.handle", dx=-30)
    assert (verdict(result), result["from"]) == ("ok", {"x": 212.5, "y": 152.5})
    assert result["diagnosis"]["evidence"]["handleMoved"] == -30
    mcp.js("frames[0].getSelection().empty()")
    stopped = mcp.drag(**{"from": result["to"]}, dx=150)["diagnosis"]
    assert (stopped["verdict"], stopped["evidence"]["handleMoved"]) == ("clamped", 53)
    assert "`max-width: 263px` (gallery.css:" in stopped["summary"]


def test_a_drag_inside_an_iframe_is_traced_there(mcp, show):
    show("plain/canvas")
    inner = framed(mcp)
    result = mcp.drag(selector=f"{inner}.handle", dx=-40)
    assert (verdict(result), result["from"]) == ("ok", {"x": 325, "y": 255})
    assert "gallery.css:" in mcp.drag(**{"from": result["to"]}, dx=150)["diagnosis"]["summary"]
    beside = mcp.drag(**{"from": {"x": 700, "y": 200}}, dx=30)
    assert verdict(beside) == "no_handler", beside["diagnosis"]
    workspace = mcp.react_inspect(selector=f"{inner}react=Workspace")
    assert workspace["source"]["file"].endswith("hooks.jsx")
    assert mcp.react_inspect(handle=workspace["handle"])["hooks"][0]["value"] == 327


def test_a_webview_does_not_hold_up_a_react_handle(mcp, show):
    show("react/effect")
    handle = mcp.react_inspect(selector="react=Workspace")["handle"]
    mcp.js(
        """const view = Object.assign(document.createElement("webview"), { src: "plain.html" });
        stage.append(view);
        await new Promise((resolve) => view.addEventListener("did-stop-loading", resolve));"""
    )
    assert mcp.react_inspect(handle=handle)["name"] == "Workspace"
    assert mcp.fails("react_inspect", handle="zzz1")["reason"] == "stale_ref"


def test_bad_arguments_are_explained(mcp, show):
    show("plain/mouse")
    for arguments in [
        {"dx": 5},
        {"selector": ".handle"},
        {**HANDLE, "from": {"x": 1, "y": 1}},
        {**HANDLE, "toSelector": "main"},
        {**HANDLE, "steps": 0},
        {**HANDLE, "dy": 1e12},
    ]:
        assert mcp.fails("drag", **arguments)["code"] == "BAD_ARGUMENT", arguments
    for arguments in [{"selector": "#none", "dx": 5}, {**HANDLE, "detectSelector": "#none"}]:
        error = mcp.fails("drag", **arguments, timeoutMs=500)
        assert error["reason"] == "no_match" and "#none" in error["error"]
    assert mcp.fails("drag", selector="title", dx=5)["reason"] == "not_visible"
    assert verdict(mcp.drag(selector=".handle", dx=0)) == "unknown"
    assert width(mcp) == 217


def test_a_drag_that_reloads_the_page_is_not_an_error(mcp, show):
    show("plain/mouse")
    mcp.js("onmouseup = () => location.reload()")
    assert verdict(mcp.drag(**HANDLE)) in ("ok", "unknown")


def test_a_style_element_is_cited_by_the_file_that_holds_it(mcp, show, tmp_path):
    dist = (FIXTURES / "gallery/dist").as_uri()
    page = tmp_path / "inline.html"
    page.write_text(
        f'<!doctype html><link rel="stylesheet" href="{dist}/drags.css">\n'
        "<style>aside { min-width: 180px }</style>\n"
        f'<div id="stage"></div><script src="{dist}/drags.js"></script>'
    )
    contents = "require('electron').BrowserWindow.getAllWindows()[0].webContents"
    eventually(lambda: mcp.main(f"return !{contents}.isLoading()"))
    mcp.main(f"await {contents}.loadURL(arg)", arg=f"{page.as_uri()}#plain/style-from-markup")
    assert "`max-width: 270px` (crossed.js:" in mcp.drag(**HANDLE)["diagnosis"]["summary"]
    show("plain/mouse")
    assert "(inline.html:2)" in mcp.drag(selector=".handle", dx=-100)["diagnosis"]["summary"]


@pytest.mark.parametrize("build", ["split.js", "split.min.js"])
def test_a_copy_of_a_library_that_comes_by_a_script_tag_is_not_the_apps_code(mcp, show, tmp_path, build):
    shutil.copy(FIXTURES / "gallery/node_modules/split.js/dist" / build, tmp_path)
    (tmp_path / "panes.js").write_text('\nSplit(["nav", "main"], {\n  dragInterval: 400,\n});')
    (page := tmp_path / "panes.html").write_text(
        '<body style="display: flex; height: 300px"><nav></nav><main></main>'
        f'<script src="{build}"></script><script src="panes.js"></script>'
    )
    window = mcp.main(
        """const { webContents } = new electron.BrowserWindow();
        await webContents.loadURL(arg);
        return webContents.id""",
        arg=page.as_uri(),
    )
    found = mcp.drag(selector=".gutter", dx=-60, windowId=window)["diagnosis"]
    mcp.main("electron.webContents.fromId(arg).close()", arg=window)
    assert found["evidence"]["handover"]["location"] == "panes.js:2"
    assert {listener["location"] for listener in found["evidence"]["listeners"]} == {f"in {build}"}
    assert f"{build}:" not in found["summary"]


def test_verdicts_hold_on_the_older_electron(mcp):
    mcp.start("gallery", "older")
    for name, expected in [
        ("react/max-width", "clamped"),
        ("plain/in-region", "app_region"),
        ("plain/unwired", "no_handler"),
    ]:
        mcp.js("await show(arg)", arg=name)
        assert verdict(mcp.drag(**HANDLE)) == expected
    mcp.js("await show('plain/html5')")
    assert verdict(mcp.drag(selector="#oak", toSelector="#ash")) == "ok"
