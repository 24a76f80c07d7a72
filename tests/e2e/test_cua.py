"""The cua tools' loop of snapshot, action and verdict, in the background, under a window manager."""

import json
from pathlib import Path

import pytest
from PIL import Image

from support.client import eventually
from support.desktop import desk_in

pytestmark = pytest.mark.only_on("linux")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with desk_in(tmp_path_factory.mktemp("cua")) as desk:
        desk.launch("quirks/desktop")
        yield desk


@pytest.fixture
def form(desk):
    window = desk.window("Form")
    desk.mcp.js(
        """
        clicks = 0; say("Ready"); byId("list").scrollTop = 0; document.activeElement.blur();
        for (const input of document.querySelectorAll("input")) input.value = input.defaultValue;""",
        windowId=1,
    )
    return window


def status(desk):
    return desk.mcp.get_text(selector="#status", windowId=1)["text"]


def test_state_has_tree_picture_and_fields(desk, form):
    state, image = desk.picture("cua_get_window_state", **form)
    assert image.size == (state["screenshot_width"], state["screenshot_height"])
    assert image.size == (state["window_bounds"]["width"], state["window_bounds"]["height"])
    assert state["elements_complete"] and "degraded" not in state
    assert (
        state["element_count"] == state["returned_element_count"] == len(state["tree_markdown"].split("\n"))
    )
    count = next(one for one in state["elements"] if one["label"] == "Count")
    assert f'[{count["element_index"]}] button "Count" [actions=[invoke]]' in state["tree_markdown"]
    box = desk.mcp.js("return byId('count').getBoundingClientRect().toJSON()")
    assert count["frame"]["x"] == state["window_bounds"]["x"] + round(box["x"])
    assert count["frame"]["y"] == state["window_bounds"]["y"] + round(box["y"])


def test_query_and_limits_keep_the_full_count_and_the_indices(desk, form):
    desk.element(form, "In guest")
    whole = desk.mcp.cua_get_window_state(**form)
    found = desk.mcp.cua_get_window_state(**form, query="in FRAME")
    assert [one["role"] for one in found["elements"]] == ["main", "iframe", "button", "textbox"]
    assert all(whole["elements"][one["element_index"]]["label"] == one["label"] for one in found["elements"])
    none = desk.mcp.cua_get_window_state(**form, query="zzzznomatch", max_elements=200)
    assert none["elements"] == [] and "degraded" not in none
    few = desk.mcp.cua_get_window_state(**form, max_elements=3)
    shallow = desk.mcp.cua_get_window_state(**form, max_depth=1)
    assert (few["returned_element_count"], shallow["returned_element_count"]) == (3, 1)
    assert not few["elements_complete"] and not shallow["elements_complete"]
    for state in (found, none, few, shallow):
        assert state["element_count"] == state["total_element_count"] == len(whole["elements"])


def test_a_large_tree_is_folded_and_every_index_works(desk, form):
    desk.mcp.js("""
        const many = document.body.appendChild(document.createElement("nav"));
        for (let n = 0; n < 1500; n++) many.appendChild(document.createElement("button")).append(`Row ${n}`);
        many.onclick = (event) => { say(event.target.textContent); many.remove(); };""")
    state = desk.mcp.cua_get_window_state(**form)
    assert "truncated" not in state and not state["elements_complete"]
    last = json.loads(Path(state["elements_file"]).read_text())["elements"][-1]
    desk.mcp.cua_click(element_token=last["element_token"])
    assert status(desk) == "Row 1499"
    assert (
        "element_token is stale" in desk.mcp.fails("cua_click", element_token=last["element_token"])["error"]
    )


def test_the_picture_can_go_to_a_file_but_over_no_other_kind(desk, form):
    file = desk.mcp.folder / ".cua/shots/win.png"
    reply = desk.mcp.raw("cua_get_window_state", **form, screenshot_out_file=str(file))
    state = json.loads(reply.content[0].text)
    assert len(reply.content) == 1 and state["screenshot_file_path"] == str(file)
    assert Image.open(file).size == (state["screenshot_width"], state["screenshot_height"])
    file.write_text("A shopping list")
    assert (
        desk.mcp.fails("cua_get_window_state", **form, screenshot_out_file=str(file))["code"]
        == "BAD_ARGUMENT"
    )
    assert file.read_text() == "A shopping list"


def test_indices_are_bound_to_their_snapshot(desk, form):
    old = desk.element(form, "Count")
    index, snapshot_id = old["element_index"], desk.mcp.cua_get_window_state(**form)["snapshot_id"]
    for args, words in [
        ({"element_index": index}, "click: bare element_index is not accepted; pass element_token, or snap"),
        ({"element_token": old["element_token"]}, "element_token is stale"),
        ({"snapshot_id": snapshot_id, "x": 20, "y": 20}, "click: snapshot_id requires element_index"),
        ({"snapshot_id": snapshot_id, "element_index": 999}, "no [999]"),
        ({"x": 5000, "y": 20}, "outside the picture"),
        ({"x": 20, "y": 20, "from_zoom": True}, "there has been none"),
    ]:
        refused = desk.mcp.fails("cua_click", **form, **args)
        assert words in refused["error"] and refused["effect"] == "refused"
    wrong = desk.mcp.fails("cua_click", pid=form["pid"] + 1, window_id=form["window_id"], x=20, y=20)
    assert wrong["reason"] == "window_owner_mismatch"
    assert status(desk) == "Ready"
    desk.mcp.cua_click(**form, element_index=index, snapshot_id=snapshot_id, modifier=["shift"])
    assert status(desk) == "Count 1 shifted"


def test_effect_is_confirmed_only_with_evidence(desk, form):
    live = desk.mcp.cua_click(**desk.at(form, "Count"))
    assert (live["effect"], live["delivery"]) == ("confirmed", {"mode": "background"})
    assert live["evidence"] == [{"kind": "page_change", "detail": "dom"}]
    dead = desk.mcp.cua_click(**desk.at(form, "Dead"))
    assert dead["effect"] == "suspected_noop" and "evidence" not in dead
    assert desk.mcp.cua_press_key(**form, key="f7")["effect"] == "suspected_noop"
    assert desk.mcp.cua_scroll(**form, direction="up")["effect"] == "suspected_noop"
    assert desk.mcp.cua_press_key(**form, key="tab")["evidence"][0]["kind"] == "focus"
    assert desk.mcp.cua_click(**desk.at(form, "Name"))["evidence"][0]["kind"] == "focus"
    assert desk.mcp.fails("cua_click", **desk.at(form, "Locked"))["reason"] == "disabled"


@pytest.mark.parametrize(
    ("label", "given", "effect", "value"),
    [
        ("Name", "素描 ✓", "confirmed", "素描 ✓"),
        ("Code", "abcdef", "partial", "abc"),
        ("Secret", "tiger", "confirmed", "•••••"),
        ("Import", __file__, "confirmed", "test_cua.py"),
        ("Rich", "one\ntwo", "confirmed", "one\ntwo"),
        ("Size", 80, "confirmed", "80"),
        ("Filled", True, "confirmed", "true"),
        ("Brush", "charcoal", "confirmed", "c"),
        ("Field in frame", "framed", "confirmed", "framed"),
        ("Field in guest", "hosted", "confirmed", "hosted"),
    ],
)
def test_set_value_reads_back(desk, form, label, given, effect, value):
    done = desk.mcp.cua_set_value(**desk.at(form, label), value=given)
    assert (done["effect"], done["value"]) == (effect, value)
    assert "tiger" not in json.dumps([done, desk.mcp.timeline(kinds=["action"])])


def test_typing_goes_on_at_the_end_and_tells_what_was_kept(desk, form):
    assert desk.mcp.cua_type_text(**desk.at(form, "Mail"), text="@wood")["value"] == "oak@wood"
    cut = desk.mcp.cua_type_text(**desk.at(form, "Code"), text="abcd")
    assert (cut["effect"], cut["value"]) == ("partial", "abc")


def test_set_value_refuses_what_it_cannot_write(desk, form):
    assert desk.mcp.fails("cua_set_value", **desk.at(form, "Dead"), value="x")["reason"] == "not_an_input"
    assert "Pencil" in desk.mcp.fails("cua_set_value", **desk.at(form, "Brush"), value="Ink")["hint"]
    assert desk.mcp.fails("cua_click", **desk.at(form, "Brush"))["reason"] == "background_unavailable"


@pytest.mark.parametrize("place", ["frame", "guest", "view0", "view300"])
def test_inner_pages_are_worked_through_their_window(desk, form, place):
    if place.startswith("view") and not desk.windows(title="Views"):
        desk.mcp.main("await openViews()")
    window = desk.window("Views") if place.startswith("view") else form
    assert desk.mcp.cua_click(**desk.at(window, f"In {place}"))["effect"] == "confirmed"
    frame = desk.element(window, f"In {place} pressed")["frame"]
    bounds = desk.windows(**window)[0]["bounds"]
    desk.mcp.cua_click(**window, x=frame["x"] - bounds["x"] + 5, y=frame["y"] - bounds["y"] + 5)
    desk.element(window, f"In {place} pressed pressed")
    desk.mcp.cua_click(**desk.at(window, f"Field in {place}"), count=3)
    assert desk.mcp.cua_type_text(**window, text="ink")["value"] == "ink"


@pytest.mark.parametrize("state", ["show", "minimize", "hide"])
def test_background_delivery_touches_nothing_on_the_desktop(desk, form, state):
    mcp, own = desk.mcp, f"electron.BrowserWindow.fromId({form['window_id']})"
    mcp.main(f"heard.length = 0; {own}.show()")
    desk.window("Form", is_on_screen=True)
    with desk.other_program("600x500+40+40") as (_, events):
        if state != "show":
            mcp.main(f"{own}.{state}()")
            desk.window("Form", is_on_screen=False, minimized=state == "minimize")
        before = desk.untouched()
        done = [
            mcp.cua_click(**desk.at(form, "Count")),
            mcp.cua_click(**form, x=20, y=18),
            mcp.cua_set_value(**desk.at(form, "Name"), value="Oak"),
            mcp.cua_type_text(**desk.at(form, "Name"), text=" trees"),
            mcp.cua_press_key(**form, key="backspace"),
            mcp.cua_scroll(**form, direction="down", by="page", amount=2),
        ]
        assert [one["effect"] for one in done] == ["confirmed"] * 6
        assert status(desk) == "Count 2"
        assert mcp.js("return [byId('name').value, byId('list').scrollTop]", windowId=1) == ["Oak tree", 140]
        assert mcp.cua_hotkey(**form, keys=["ctrl", "k"])["evidence"][0]["kind"] == "menu"
        assert eventually(lambda: mcp.main("return heard")) == ["Stamp"]
        mcp.cua_click(**desk.at(form, "Last"))
        assert status(desk) == "Last"
        _, image = desk.picture("cua_get_window_state", **form)
        assert image.getpixel((20, 12)) != image.getpixel((2, 2)) == (255, 255, 255)
        assert desk.untouched() == before
        assert desk.windows(**form)[0]["is_on_screen"] is (state == "show")
        assert "Press" not in events()


def test_a_shortcut_that_the_page_takes_does_not_reach_the_menu(desk, form):
    desk.mcp.main("heard.length = 0")
    desk.mcp.js("onkeydown = (e) => e.key === 'k' && (e.preventDefault(), say('Taken'))", windowId=1)
    with desk.other_program():
        desk.mcp.cua_hotkey(**form, keys=["ctrl", "k"])
    assert (status(desk), desk.mcp.main("return heard")) == ("Taken", [])


def test_react_takes_a_written_value_and_a_drag(desk):
    mcp = desk.mcp
    desk.launch("notes")
    mcp.wait_for_selector(selector="#note-3")
    notes = desk.window("Notes")
    state = mcp.cua_get_window_state(**notes)
    search = next(one for one in state["elements"] if one["role"] == "searchbox")
    assert mcp.cua_set_value(element_token=search["element_token"], value="Sourd")["effect"] == "confirmed"
    assert mcp.js("return document.querySelector('#note-list').children.length") == 1
    mcp.main("electron.BrowserWindow.fromId(1).minimize()")
    desk.window("Notes", minimized=True)
    x = mcp.js("return document.querySelector('#sidebar-splitter').getBoundingClientRect().x + 2")
    dragged = mcp.cua_drag(**notes, from_x=x, from_y=300, to_x=x + 50, to_y=300, duration_ms=0)
    assert dragged["effect"] == "confirmed"
    assert mcp.js("return document.querySelector('#sidebar').offsetWidth") == 330
    assert mcp.cua_hotkey(pid=notes["pid"], keys=["ctrl", "s"])["effect"] == "confirmed"
    assert status(desk) == "Saved"
