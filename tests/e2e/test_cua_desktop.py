"""The cua tools on the real screen: pixels, real input, other programs' windows, apps and sessions."""

import shutil
from pathlib import Path

import psutil
import pytest

from support.client import FIXTURES, OFFLINE, connect, electron, environment, eventually
from support.desktop import desk_in, red_spot, running

pytestmark = pytest.mark.only_on("linux")

FRONT = {"delivery_mode": "foreground"}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cua")
    entries = folder / "share/applications"
    entries.mkdir(parents=True)
    easel = f'"{electron()}" "{FIXTURES / "quirks/desktop"}" %U'
    for name, command in [("Easel Studio", easel), ("Events", shutil.which("xev"))]:
        (entries / f"{name}.desktop").write_text(f"[Desktop Entry]\nName={name}\nExec={command}\n")
    with desk_in(folder, "1920x1080", XDG_DATA_HOME=str(folder / "share")) as desk:
        desk.launch("quirks/desktop")
        yield desk


def status(desk):
    return desk.mcp.get_text(selector="#status", windowId=1)["text"]


def open_page(desk, page, options="{}"):
    window_id = desk.mcp.main(f"return openPage({page!r}, {options})")
    return desk.window(page.title(), window_id=window_id, is_on_screen=True)


def close(desk, window):
    desk.mcp.main(
        f"electron.BrowserWindow.fromWebContents(electron.webContents.fromId({window['window_id']})).destroy()"
    )
    eventually(lambda: not desk.windows(**window))


def press_the_red_square(desk, canvas):
    """In every way that takes pixels. The square's middle is at 206, 126 in the page."""
    mcp = desk.mcp
    spot = eventually(lambda: red_spot(desk.picture("cua_get_window_state", **canvas)[1]))
    done = [mcp.cua_click(**canvas, **spot), mcp.cua_click(**canvas, **spot, **FRONT)]
    region = {"x1": spot["x"] - 70, "y1": spot["y"] - 20, "x2": spot["x"] + 30, "y2": spot["y"] + 40}
    zoom, image = desk.picture("cua_zoom", **canvas, **region)
    assert image.size == (zoom["width"], zoom["height"]) and image.width > 200
    large = red_spot(image)
    by_hand = zoom["region"]["x"] + large["x"] * zoom["region"]["width"] / zoom["width"]
    assert by_hand == pytest.approx(spot["x"], abs=1.5)
    done.append(mcp.cua_click(**canvas, **large, from_zoom=True))
    done.append(mcp.cua_click(**red_spot(desk.picture("cua_get_desktop_state")[1]), scope="desktop"))
    assert [one["effect"] for one in done] == ["confirmed"] * 4
    presses = mcp.js("return presses.splice(0)", windowId=canvas["window_id"])
    assert presses == [pytest.approx([206, 126], abs=2)] * 4


@pytest.mark.parametrize(("width", "zoom"), [(700, 1), (1800, 1.5)])
def test_a_canvas_is_degraded_and_takes_the_pixels_of_its_picture(desk, width, zoom):
    canvas = open_page(desk, "canvas", f"{{width: {width}}}")
    desk.mcp.main(f"electron.webContents.fromId({canvas['window_id']}).setZoomFactor({zoom})")
    eventually(lambda: desk.mcp.js("return devicePixelRatio", windowId=canvas["window_id"]) == zoom)
    state = desk.mcp.cua_get_window_state(**canvas)
    assert state["degraded"] and state["degraded_reason"].startswith("ax_tree_empty")
    assert (state["element_count"], state["escalation"]["recommended"]) == (0, "px")
    assert state["screenshot_width"] == min(width, 1568)
    press_the_red_square(desk, canvas)
    assert desk.mcp.cua_click(**canvas, x=650, y=50)["effect"] == "suspected_noop"
    desk.mcp.main(f"electron.webContents.fromId({canvas['window_id']}).setZoomFactor(1)")
    close(desk, canvas)


def test_elements_are_met_in_a_zoomed_page(desk):
    form = open_page(desk, "form", "{x: 700, width: 1000, height: 900}")
    zoom = f"electron.webContents.fromId({form['window_id']}).setZoomFactor"
    desk.element(form, "In guest")
    desk.mcp.main(f"{zoom}(1.5)")
    eventually(lambda: desk.mcp.js("return devicePixelRatio", windowId=form["window_id"]) == 1.5)
    for place in ("frame", "guest"):
        desk.mcp.cua_click(**desk.at(form, f"In {place}"))
        desk.mcp.cua_click(**desk.at(form, f"In {place} pressed"), **FRONT)
        desk.element(form, f"In {place} pressed pressed")
    desk.mcp.main(f"{zoom}(1)")
    close(desk, form)


def test_the_screen_is_read(desk):
    size = desk.mcp.cua_get_screen_size()
    assert (size["width"], size["height"], size["scale_factor"]) == (1920, 1080, 1)
    state = desk.mcp.cua_get_desktop_state(screenshot_out_file="screen.png")
    assert (state["screen_width"], state["screenshot_width"], state["screenshot_scale"]) == (1920, 1920, 1)


def test_real_input_works_the_menu_bar(desk):
    mcp, form = desk.mcp, desk.window("Form")
    bar = mcp.cua_get_window_state(**form)["menu_bar"]
    on_bar = {"x": 25, "y": -bar["height"] / 2}
    refused = mcp.fails("cua_click", **form, **on_bar)
    assert (refused["reason"], refused["escalation"]["recommended"]) == (
        "background_unavailable",
        "foreground",
    )
    assert mcp.cua_click(**form, **on_bar, **FRONT)["route"] == "global_input"
    (menu,) = eventually(lambda: desk.windows(popup=True))
    mcp.cua_click(window_id=menu["window_id"], x=40, y=menu["bounds"]["height"] / 2, **FRONT)
    assert eventually(lambda: mcp.main("return heard.splice(0)")) == ["Stamp"]


def test_real_input_works_a_context_menu(desk):
    mcp, form = desk.mcp, desk.window("Form")
    mcp.cua_click(**desk.at(form, "Count"), button="right", **FRONT)
    eventually(lambda: desk.windows(popup=True))
    assert mcp.cua_press_key(key="down", scope="desktop")["effect"] != "suspected_noop"
    mcp.cua_press_key(key="return", scope="desktop")
    assert eventually(lambda: mcp.main("return heard.splice(0)")) == ["Duplicate"]


@pytest.mark.parametrize(
    ("button", "said"),
    [("Ask", "Discard"), ("Confirm", "Confirmed false"), ("Block", "Answer 1"), ("Import", "No file")],
)
def test_real_input_answers_a_gtk_dialog(desk, button, said):
    mcp, form = desk.mcp, desk.window("Form")
    assert mcp.cua_click(**desk.at(form, button))["effect"] == "confirmed"
    (row,) = eventually(lambda: desk.windows(pid=form["pid"], degraded=True, is_on_screen=True))
    box = {"window_id": row["window_id"]}
    if button in ("Confirm", "Block"):
        assert str(row["window_id"]) in mcp.fails("cua_click", **form, x=20, y=18)["hint"]
    assert desk.picture("cua_get_window_state", **box)[0]["degraded"]
    assert mcp.fails("cua_press_key", **box, key="escape")["reason"] == "background_unavailable"
    assert mcp.cua_press_key(**box, key="escape", **FRONT)["route"] == "global_input"
    eventually(lambda: status(desk) == said)


def test_a_foreground_shortcut_is_confirmed_by_its_menu_item(desk):
    mcp, form = desk.mcp, desk.window("Form")
    for _ in range(2):
        done = mcp.cua_hotkey(**form, keys=["ctrl", "k"], **FRONT)
        assert (done["effect"], done["evidence"][0]["kind"]) == ("confirmed", "menu")
        assert mcp.main("return heard.splice(0)") == ["Stamp"]
    assert mcp.cua_hotkey(**form, keys=["ctrl", "j"], **FRONT)["effect"] == "suspected_noop"


def test_a_drag_region_needs_the_real_pointer(desk):
    mcp = desk.mcp
    window = open_page(desk, "frameless", "{frame: false, x: 800, y: 300, width: 300, height: 200}")
    assert mcp.cua_click(**desk.at(window, "Pin"))["effect"] == "confirmed"
    drag = {**window, "from_x": 200, "from_y": 30, "to_x": 320, "to_y": 110}
    assert mcp.fails("cua_drag", **drag)["reason"] == "background_unavailable"
    assert mcp.cua_drag(**drag, **FRONT)["effect"] == "confirmed"
    bounds = desk.windows(**window)[0]["bounds"]
    assert [bounds["x"], bounds["y"]] == pytest.approx([920, 380], abs=30)
    close(desk, window)


def test_the_foreground_types_any_text_and_gives_the_focus_back(desk):
    mcp, form = desk.mcp, desk.window("Form")
    with desk.other_program("600x500+40+40") as (other, events):
        typed = mcp.cua_type_text(**desk.at(form, "Name"), text="Oak & é素", **FRONT)
        assert (typed["effect"], typed["value"]) == ("confirmed", "Oak & é素")
        assert mcp.cua_scroll(**form, direction="down", **FRONT)["effect"] == "confirmed"
        assert mcp.cua_click(**desk.at(form, "Dead"), **FRONT)["effect"] == "suspected_noop"
        assert desk.x("getactivewindow") == str(other["window_id"]) and "Press" not in events()
        mcp.main("electron.BrowserWindow.fromId(1).minimize()")
        desk.window("Form", minimized=True)
        mcp.cua_click(**form, x=20, y=18, **FRONT)
        assert status(desk) == "Count 1"
        mcp.main("electron.BrowserWindow.fromId(1).hide()")
        desk.window("Form", is_on_screen=False)
        assert mcp.fails("cua_press_key", **form, key="a", **FRONT)["reason"] == "window_hidden"
        mcp.main("electron.BrowserWindow.fromId(1).show()")


def test_the_foreground_types_more_foreign_characters_than_there_are_free_keys(desk):
    mcp, form = desk.mcp, desk.window("Form")
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 120)))
    layout = desk.layout()
    mcp.cua_set_value(**desk.at(form, "Name"), value="")
    typed = mcp.cua_type_text(**desk.at(form, "Name"), text=text, **FRONT)
    assert (typed["effect"], typed["value"]) == ("confirmed", text)
    assert desk.layout() == layout


def test_another_program_is_worked_by_pixels_in_the_foreground(desk):
    mcp = desk.mcp
    with desk.other_program("300x200+200+200") as (other, events):
        assert psutil.Process(other["pid"]).name() == "xev"
        _, in_front = desk.picture("cua_get_window_state", **other)
        mcp.main("electron.BrowserWindow.fromId(1).focus()")
        eventually(lambda: desk.windows(title="Form")[0]["z_index"] > desk.windows(**other)[0]["z_index"])
        state, covered = desk.picture("cua_get_window_state", **other)
        assert state["degraded"] and covered.size == (300, 200) and covered == in_front
        assert mcp.fails("cua_click", **other, x=120, y=90)["reason"] == "background_unavailable"
        assert "Press" not in events()
        assert mcp.cua_click(**other, x=120, y=90, **FRONT)["effect"] == "unverifiable"
        mcp.cua_hotkey(**other, keys=["ctrl", "s"], **FRONT)
        eventually(lambda: "(120,90)" in events() and "state 0x4, keycode 39 (keysym 0x73, s)" in events())
        assert mcp.fails("cua_kill_app", pid=other["pid"])["reason"] == "not_ours"
        assert psutil.Process(other["pid"]).status() != psutil.STATUS_ZOMBIE


def test_a_running_app_is_given_links_and_a_second_starts_beside_it(desk):
    mcp, pid = desk.mcp, desk.window("Form")["pid"]
    assert mcp.cua_launch_app(urls=["easel://sketch/7"])["pid"] == pid
    assert mcp.main("return heard.splice(0)") == ["easel://sketch/7"]
    flags = [*OFFLINE, f"--user-data-dir={mcp.folder / 'second'}"]
    second = mcp.cua_launch_app(launch_path=str(FIXTURES / "notes"), additional_arguments=flags)
    driven = {app["pid"]: app["driven"] for app in mcp.cua_list_apps()["apps"]}
    assert (driven[pid], driven[second["pid"]]) == (True, False)
    assert mcp.cua_kill_app(pid=second["pid"])["killed"]
    eventually(lambda: not desk.windows(pid=second["pid"]))


def test_apps_are_listed_launched_by_name_and_killed(desk):
    mcp = desk.mcp
    mcp.cua_kill_app(pid=desk.window("Form")["pid"])
    names = [app["name"] for app in mcp.cua_list_apps()["apps"]]
    assert {"Easel Studio", "Events"} <= set(names)
    assert mcp.fails("cua_launch_app", name="No such studio")["reason"] == "no_app"
    events = mcp.cua_launch_app(name="Events")
    assert [one["title"] for one in events["windows"]] == ["Event Tester"]
    assert mcp.cua_kill_app(pid=events["pid"])["killed"]
    flags = [*OFFLINE, f"--user-data-dir={mcp.folder / 'profile'}", "--force-device-scale-factor=2"]
    pid = mcp.cua_launch_app(name="easel studio", additional_arguments=flags)["pid"]
    (row,) = [app for app in mcp.cua_list_apps()["apps"] if app["pid"] == pid]
    assert (row["name"], row["running"], row["driven"]) == ("Easel Studio", True, True)
    press_the_red_square(desk, open_page(desk, "canvas", "{width: 900, height: 400}"))
    assert mcp.cua_kill_app(pid=pid)["killed"]
    assert not psutil.pid_exists(pid) and not desk.windows()


def test_an_app_that_we_did_not_launch_is_listed_attached_to_and_left_alone(desk, tmp_path):
    desk.mcp.stop_app()
    app = FIXTURES / "quirks/desktop"
    command = (
        electron(),
        "--no-sandbox",
        *OFFLINE,
        f"--user-data-dir={tmp_path}",
        "--remote-debugging-port=0",
        app,
    )
    with running(*command, env=desk.env) as process:
        assert desk.window("Form", degraded=True)["pid"] == process.pid
        (row,) = [one for one in desk.mcp.cua_list_apps()["apps"] if one["pid"] == process.pid]
        assert not row["driven"] and Path(row["launch_path"].split()[-1]) == app
        port = (tmp_path / "DevToolsActivePort").read_text().split()[0]
        desk.mcp.attach_app(cdpUrl=f"http://127.0.0.1:{port}")
        (row,) = eventually(lambda: [one for one in desk.windows(title="Form") if "degraded" not in one])
        form = {"pid": process.pid, "window_id": row["window_id"]}
        for delivery in ({}, FRONT):
            desk.mcp.cua_click(**desk.at(form, "Count"), **delivery)
        desk.element(form, "Count 2")
        desk.element(form, "In guest")
        assert desk.mcp.fails("cua_kill_app", pid=process.pid)["reason"] == "not_ours"
        desk.mcp.cua_end_session()
        desk.mcp.cua_start_session()
        assert process.poll() is None
        desk.mcp.stop_app()


def test_a_session_ends_what_it_started_on_a_machine_with_no_display(tmp_path):
    with connect(tmp_path, "--tools", "cua", env=environment()) as mcp:
        assert len(mcp.portal.call(mcp.client.list_tools).tools) == 17
        assert mcp.cua_list_windows()["windows"] == []
        assert mcp.fails("cua_get_screen_size")["reason"] == "no_display"
        mcp.cua_start_session(session="sketching")
        flags = [*OFFLINE, f"--user-data-dir={tmp_path / 'profile'}"]
        app = mcp.cua_launch_app(launch_path=str(FIXTURES / "quirks/desktop"), additional_arguments=flags)
        assert mcp.cua_get_screen_size()["width"] == 1920
        assert mcp.cua_click(pid=app["pid"], x=20, y=18, **FRONT)["effect"] == "confirmed"
        assert mcp.cua_end_session(session="sketching")["killed_pids"] == [app["pid"]]
        assert not psutil.pid_exists(app["pid"])
        for args in ({}, {"session": "sketching"}):
            assert "this session has ended" in mcp.fails("cua_list_windows", **args)["error"]
        mcp.cua_start_session()
        assert mcp.cua_list_windows()["windows"] == []
