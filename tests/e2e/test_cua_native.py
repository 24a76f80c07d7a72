"""The cua tools on real GTK and Qt programs, through their accessibility trees."""

import json
import shlex
import sys

import psutil
import pytest

from support.client import FIXTURES, OFFLINE, connect, environment, eventually
from support.desktop import Desk, desk_in, native_form

pytestmark = pytest.mark.only_on("linux")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("native")
    entries = folder / "share/applications"
    entries.mkdir(parents=True)
    (entries / "reader.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Reader\nExec={folder}/reader %u\n"
        "MimeType=x-scheme-handler/sketch;\n"
    )
    (entries / "mimeapps.list").write_text("[Default Applications]\nx-scheme-handler/sketch=reader.desktop\n")
    (folder / "reader").write_text(f'#!/bin/sh\nprintf %s "$1" > {folder}/opened\n')
    (folder / "reader").chmod(0o755)
    with desk_in(folder, with_bus=True, XDG_DATA_HOME=str(folder / "share")) as desk:
        yield desk


@pytest.fixture(scope="module", params=["gtk", "qt"])
def program(request, desk):
    with desk.form(request.param, request.param) as started:
        yield started


def test_the_state_has_the_tree_and_the_picture(desk, program):
    form, _ = program
    state, image = desk.picture("cua_get_window_state", **form)
    bounds = state["window_bounds"]
    assert image.size == (bounds["width"], bounds["height"])
    assert "degraded" not in state and "truncated" not in state and "degraded" not in desk.windows(**form)[0]
    for line in (
        'button "Dead" [actions=[invoke]]',
        'button "Locked" [disabled]',
        'checkbox "Gift" [unchecked',
    ):
        assert line in state["tree_markdown"]
    assert "Second page" not in state["tree_markdown"]
    few = desk.mcp.cua_get_window_state(**form, max_elements=3)
    assert (len(few["elements"]), few["elements_complete"]) == (3, False)
    assert few["total_element_count"] == state["total_element_count"]


def test_the_background_works_each_control_and_touches_nothing_else(desk, program):
    mcp, (form, said) = desk.mcp, program
    with desk.other_program("1200x740+0+0") as (_, events):
        before = desk.untouched()
        for tool, label, args, line in [
            ("cua_click", "Save", {}, "Saved"),
            ("cua_click", "Gift", {}, "Gift True"),
            ("cua_set_value", "Gift", {"value": False}, "Gift False"),
            ("cua_set_value", "Name", {"value": "素描 🌳"}, "Name 素描 🌳"),
            ("cua_set_value", "Volume", {"value": 40}, "Volume 40"),
            ("cua_click", "Stamp", {}, "Stamped"),
            ("cua_click", "Row 2", {}, "Picked 2"),
            ("cua_scroll", "Story", {"direction": "down"}, "Scrolled"),
        ]:
            done = mcp.call(tool, **desk.at(form, label), **args)
            assert (done.get("effect"), done.get("route")) == ("confirmed", "accessibility"), (label, done)
            assert done["evidence"] and said() == line
        assert desk.untouched() == before and "Press" not in events()


def test_an_option_is_picked_by_its_label(desk, program):
    form, said = program
    is_qt = bool(desk.windows(**form, title="qt"))
    state = desk.mcp.cua_get_window_state(**form, query="combobox")
    token = next(one["element_token"] for one in state["elements"] if one["role"] == "combobox")
    assert "Pine" in desk.mcp.fails("cua_set_value", element_token=token, value="Elm")["hint"]
    done = desk.mcp.call("cua_set_value", element_token=token, value="oak")
    if is_qt:
        assert done["reason"] == "background_unavailable" and "its option" in done["hint"]
        desk.mcp.cua_click(element_token=token, delivery_mode="foreground")
        done = desk.mcp.cua_click(**desk.at(form, "Oak"), delivery_mode="foreground")
    assert done["effect"] == "confirmed"
    eventually(lambda: said() == "Wood Oak")


def test_text_is_read_back(desk, program):
    mcp, (form, said) = desk.mcp, program
    mcp.cua_set_value(**desk.at(form, "Name"), value="é")
    mcp.cua_type_text(**desk.at(form, "Name"), text="🌳")
    typed = mcp.cua_type_text(**form, text=" oak")
    assert (typed["effect"], typed["value"], said()) == ("confirmed", "é🌳 oak", "Name é🌳 oak")
    assert mcp.cua_type_text(**desk.at(form, "Story"), text="End")["effect"] == "confirmed"
    assert desk.element(form, "Story")["value"].endswith("Line\nEnd")
    cut = mcp.cua_set_value(**desk.at(form, "Code"), value="abcdef")
    assert (cut["effect"], cut["value"]) == ("partial", "abc")
    secret = mcp.cua_set_value(**desk.at(form, "Password"), value="tiger")
    assert (secret["effect"], secret["value"]) == ("confirmed", "•••••")
    assert "tiger" not in json.dumps([secret, mcp.cua_get_window_state(**form)])


def test_what_does_nothing_is_not_confirmed(desk, program):
    mcp, (form, _) = desk.mcp, program
    assert mcp.cua_click(**desk.at(form, "Dead"))["effect"] == "unverifiable"
    for tool, label, args, reason in [
        ("cua_click", "Locked", {}, "disabled"),
        ("cua_click", "Save", {"button": "right"}, "background_unavailable"),
        ("cua_press_key", "Name", {"key": "return"}, "background_unavailable"),
        ("cua_set_value", "Save", {"value": "x"}, "not_an_input"),
        ("cua_set_value", "Volume", {"value": "loud"}, "invalid_argument"),
    ]:
        refused = mcp.fails(tool, **desk.at(form, label), **args)
        assert (refused["reason"], refused["effect"]) == (reason, "refused")


def test_real_input_finds_an_element(desk, program):
    mcp, (form, said) = desk.mcp, program
    mcp.cua_click(**desk.at(form, "Save"), delivery_mode="foreground")
    eventually(lambda: said() == "Saved")
    mcp.cua_press_key(**desk.at(form, "Name"), key="return", delivery_mode="foreground")
    eventually(lambda: said() == "Submitted")


def test_a_modal_dialog_holds_its_window_and_is_answered_by_index(desk, program):
    mcp, (form, said) = desk.mcp, program
    assert mcp.cua_click(**desk.at(form, "Ask"))["effect"] == "confirmed"
    box = desk.window("Question", is_on_screen=True)
    yes = desk.at(box, "Yes")
    assert mcp.fails("cua_click", **desk.at(form, "Save"))["reason"] == "dialog_open"
    assert mcp.cua_click(**yes)["effect"] == "confirmed"
    eventually(lambda: said() == "Kept" and not desk.windows(title="Question"))
    assert mcp.fails("cua_click", **yes)["reason"] == "stale_element_token"


def test_a_hung_program_hangs_no_call(desk, program):
    mcp, (form, said) = desk.mcp, program
    with desk.form("gtk", "Healthy") as (healthy, _):
        gift, process, before = desk.at(form, "Gift"), psutil.Process(form["pid"]), said()
        process.suspend()
        try:
            assert mcp.fails("cua_click", **gift, timeout_ms=3000)["reason"] == "not_responding"
            state = mcp.cua_get_window_state(**form, timeout_ms=300)
            assert state["degraded_reason"].startswith("not_responding") and state["screenshot_width"]
            assert desk.windows(**form)[0]["degraded"]
            assert form["pid"] in [app["pid"] for app in mcp.cua_list_apps()["apps"]]
            assert mcp.cua_click(**desk.at(healthy, "Save"))["effect"] == "confirmed"
        finally:
            process.resume()
    desk.element(form, "Save")
    assert said() == before


def test_the_tree_code_of_macos_and_windows_works_a_form(desk, tmp_path):
    """xa11y speaks AT-SPI too, so that code can be run here."""
    swap = """if True:
        from electroscope.desktop.trees import atspi, portable
        atspi.AtSpi = lambda bus: portable.Portable(1)
        import electroscope.__main__"""
    with connect(tmp_path, "--tools", "all", command=[sys.executable, "-c", swap], env=desk.env) as mcp:
        other = Desk(mcp, desk.env)
        with other.form("gtk", "Portable") as (form, said):
            for tool, label, args, line in [
                ("cua_click", "Save", {}, "Saved"),
                ("cua_set_value", "Gift", {"value": True}, "Gift True"),
                ("cua_set_value", "Name", {"value": "Oak"}, "Name Oak"),
                ("cua_set_value", "Volume", {"value": 40}, "Volume 40"),
                ("cua_scroll", "Story", {"direction": "down"}, "Scrolled"),
            ]:
                done = mcp.call(tool, **other.at(form, label), **args)
                assert (done.get("effect"), said()) == ("confirmed", line), done


def test_a_portals_file_dialog_is_answered_in_the_background(desk, tmp_path):
    mcp = desk.mcp
    (file := tmp_path / "oak.txt").touch()
    desk.launch("quirks/desktop")
    mcp.main(
        "electron.dialog.showOpenDialog(arg).then((answer) => heard.push(...answer.filePaths))",
        arg={"title": "Pick", "buttonLabel": "Take"},
    )
    box = desk.window("Pick", is_on_screen=True)
    assert "xdg-desktop-portal" in psutil.Process(box["pid"]).exe()
    assert mcp.cua_click(**desk.at(box, "File Chooser Widget"))["effect"] == "confirmed"
    assert mcp.cua_type_text(**box, text=str(file))["value"] == str(file)
    eventually(lambda: desk.element(box, "Take").get("actions"))
    mcp.cua_click(**desk.at(box, "Take"))
    assert eventually(lambda: mcp.main("return heard")) == [str(file)]
    assert mcp.fails("cua_kill_app", pid=box["pid"])["reason"] == "not_ours"


def test_a_second_electron_app_is_worked_by_its_tree(desk, tmp_path):
    mcp, driven = desk.mcp, desk.launch("quirks/starts/plain.cjs")
    flags = [*OFFLINE, f"--user-data-dir={tmp_path}"]
    pid = mcp.cua_launch_app(launch_path=str(FIXTURES / "quirks/desktop"), additional_arguments=flags)["pid"]
    form = desk.window("Form", pid=pid)
    assert mcp.cua_click(**desk.at(form, "Count"))["effect"] == "confirmed"
    desk.element(form, "Count 1")
    assert mcp.cua_end_session()["killed_pids"] == [driven["pid"], pid]
    mcp.cua_start_session()


def test_a_link_goes_to_its_default_app(desk):
    link, opened = "sketch://oak/7?a=1&b=$(x)", desk.mcp.folder / "opened"
    desk.mcp.stop_app()
    assert desk.mcp.cua_launch_app(urls=[link])["pid"] == 0
    assert eventually(lambda: opened.exists() and opened.read_text()) == link


def test_programs_start_side_by_side_on_a_machine_with_no_display_or_bus(tmp_path):
    env = {name: value for name, value in environment().items() if not name.startswith(("DBUS", "XDG_RUN"))}
    with connect(tmp_path, "--tools", "cua", env=env) as mcp:
        pids = [mcp.cua_launch_app(launch_path=shlex.join(native_form(one)))["pid"] for one in ("gtk", "qt")]
        for pid in pids:
            assert 'button "Save"' in mcp.cua_get_window_state(pid=pid)["tree_markdown"]
        failed = mcp.fails("cua_launch_app", launch_path="/usr/bin/python3 no-such-script.py")
        assert failed["reason"] == "app_exited" and "no-such-script.py" in failed["error"]
        assert mcp.cua_kill_app(pid=pids[0])["killed"]
        assert mcp.cua_end_session()["killed_pids"] == pids[1:]
        assert not any(map(psutil.pid_exists, pids))
