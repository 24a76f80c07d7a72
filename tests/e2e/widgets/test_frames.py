"""Elements in iframes, other windows, views and webviews."""

import pytest

from support.client import eventually
from support.widgets import refs


@pytest.mark.parametrize("sandboxed", [False, True], ids=["same origin", "another origin"])
def test_focus_and_boxes_in_a_frame_are_the_windows(app, sandboxed):
    app.js(
        "const frame = document.createElement('iframe'); if (arg) frame.sandbox = '';"
        "frame.srcdoc = '<input type=password aria-label=Within>'; document.body.prepend(frame);"
        "await new Promise((loaded) => { frame.onload = loaded })",
        arg=sandboxed,
    )
    [field] = refs(app, 'textbox "Within"')
    app.click(ref=field)
    box, focused = app.get_bbox(ref=field)["box"], app.focused_element()
    assert (focused["type"], focused["box"]) == ("password", pytest.approx(box))
    for target in ({"ref": field}, {"selector": "iframe >> nth=0 >> internal:control=enter-frame >> input"}):
        assert app.get_bbox(**target)["box"] == pytest.approx(box)
        assert app.elements_list(**target)["elements"][0]["box"] == pytest.approx(box)
        assert app.wait_for_selector(**target)["box"] == pytest.approx(box)


def test_a_scaled_frame_of_another_origin_is_clicked_where_it_shows(app):
    app.js(
        "const frame = document.createElement('iframe'); frame.sandbox = ''; frame.style.scale = 0.5;"
        "frame.srcdoc = '<p style=height:900px></p><input type=checkbox aria-label=Low>';"
        "document.body.prepend(frame); await new Promise((loaded) => { frame.onload = loaded })"
    )
    [field] = refs(app, 'checkbox "Low"')
    app.click(ref=field)
    eventually(lambda: refs(app, 'checkbox "Low" checked'))
    box, frame = app.get_bbox(ref=field)["box"], app.get_bbox(selector="iframe")["box"]
    assert box["width"] < 8 and frame["y"] < box["y"] < frame["y"] + frame["height"]


def test_windows_views_and_webviews(app):
    app.main("await openMore()")
    app.js("""const view = document.createElement('webview');
        view.src = 'small.html#Guest';
        document.body.prepend(view);
        await new Promise(done => view.addEventListener('did-finish-load', done))""")
    listed = app.windows_list()
    assert [(w["index"], w["title"], w.get("current")) for w in listed["windows"]] == [
        (0, "Widgets", True),
        (1, "Second", None),
    ]
    assert [(v["kind"], v["title"]) for v in listed["views"]] == [("view", "View"), ("webview", "Guest")]
    assert "webview" in app.snapshot()["snapshot"]
    for row in [listed["windows"][1], *listed["views"]]:
        [ref] = refs(app, "button", windowId=row["windowId"])
        app.click(ref=ref)
        assert app.get_text(selector="button", windowId=row["windowId"])["text"] == f"{row['title']} clicked"
    guest = listed["views"][1]["windowId"]
    app.js("document.body.append(document.createElement('input'))", windowId=guest)
    app.type(selector="#name", text="host")
    app.type(selector="input", text="guest", windowId=guest)
    app.press_sequence(text="!", windowId=guest)
    app.type(selector="#name", text="host again")
    assert app.get_value(selector="input", windowId=guest)["value"] == "guest!"
    assert app.get_value(selector="#name")["value"] == "host again"
    assert app.switch_window(index=1)["title"] == app.info()["title"] == "Second"
    assert app.switch_window(titleMatch="Widg")["title"] == "Widgets"
    app.switch_window(index=1)
    app.main("electron.BrowserWindow.fromId(2).destroy()")
    assert app.windows_list()["count"] == 1
    assert app.wait_for(js="return document.title === 'Widgets'", windowId=1)
