import json
import re
from pathlib import Path

import pytest

from support.client import eventually
from support.native import display, shows_no_box, without_agent
from support.public import RUNS, start_run

APP = "quirks/dialogs"


def act(mcp, name):
    dialog = mcp.click(selector=f"#do-{name}")["effects"]["dialog"]
    return dialog["type"], dialog["state"]


def result(mcp, **where):
    return json.loads(eventually(lambda: mcp.get_text(selector="#result", **where)["text"]))


def dialogs(mcp):
    return mcp.read_all("timeline", "events", kinds=["dialog"])


def check_page_dialogs(mcp):
    assert (act(mcp, "alert"), result(mcp)) == (("alert", "accepted"), "went on")

    assert act(mcp, "confirm") == ("confirm", "open")
    held = mcp.fails("get_text", selector="#result")
    assert held["reason"] == "dialog_open" and "Delete the note?" in held["error"]
    assert mcp.fails("dialog_handler", button="Maybe")["reason"] == "unfit_answer"
    handled = mcp.dialog_handler()
    assert (handled["installed"], handled["answered"]["state"], result(mcp)) == (False, "accepted", True)

    assert mcp.press(key="Delete")["effects"]["dialog"]["state"] == "open"
    mcp.dialog_handler(action="dismiss")
    assert result(mcp) is False


def check_two_in_a_row(mcp):
    armed = mcp.dialog_handler(action="dismiss")
    assert (armed["installed"], armed["action"], armed["once"]) == (True, "dismiss", True)
    assert act(mcp, "twice") == ("confirm", "open")
    assert mcp.dialog_handler()["answered"]["message"] == "Really?"
    assert result(mcp) == [False, True]


def check_file_input(mcp, tmp_path):
    (file := tmp_path / "notes é.txt").write_text("three notes")
    assert mcp.click(selector="#file")["effects"]["dialog"]["type"] == "open"
    mcp.dialog_handler(filePaths=[str(file)])
    assert mcp.js("return file.files[0].text()") == "three notes"


def check_page_printing(mcp):
    assert act(mcp, "printPage") == ("print", "open")
    assert mcp.get_text(selector="#result")["text"] == ""
    assert (mcp.dialog_handler(button="print")["answered"]["state"], result(mcp)) == ("accepted", "printed")
    mcp.dialog_handler(action="dismiss")
    assert (act(mcp, "printPage"), result(mcp)) == (("print", "dismissed"), "printed")


class TestOneApp:
    @pytest.fixture(scope="class", autouse=True, params=RUNS)
    @classmethod
    def screen(cls, mcp, request):
        with display() as name:
            start_run(mcp, APP, request.param, env={"DISPLAY": name})
            yield name
            mcp.stop_app()

    @pytest.fixture(autouse=True)
    def no_box_is_left(self, screen):
        yield
        eventually(lambda: shows_no_box(screen))

    def test_alert_and_confirm(self, mcp):
        check_page_dialogs(mcp)
        check_two_in_a_row(mcp)

    def test_a_confirm_in_a_windows_first_script(self, mcp):
        window = mcp.main("return openWindow('confirm')")
        eventually(lambda: mcp.call("info", windowId=window, timeoutMs=500).get("reason") == "dialog_open")
        mcp.get_text(selector="#result", windowId=1)
        mcp.dialog_handler(windowId=window)
        assert result(mcp, windowId=window) is True
        mcp.js("setTimeout(close)", windowId=window)

    def test_a_message_box(self, mcp, screen):
        dialog = mcp.click(selector="#do-message")["effects"]["dialog"]
        assert (dialog["message"], dialog["buttons"]) == ("Save changes?", ["&Save", "Discard", "Cancel"])
        assert shows_no_box(screen)
        assert "Discard" in mcp.fails("dialog_handler", button="Delete")["hint"]
        mcp.dialog_handler(button="discard", checkbox=True)
        assert result(mcp) == {"response": 1, "checkboxChecked": True}
        for answer, response in (
            ({"button": "Save"}, 0),
            ({"button": 1}, 1),
            ({"action": "dismiss"}, 2),
            ({}, 0),
        ):
            mcp.dialog_handler(**answer)
            act(mcp, "message")
            assert result(mcp)["response"] == response

    def test_open_and_save(self, mcp, tmp_path):
        path = str(tmp_path / "notes é.txt")
        assert act(mcp, "open") == ("open", "open")
        for unfit in ({}, {"filePaths": [path, path]}):
            assert mcp.fails("dialog_handler", **unfit)["reason"] == "unfit_answer"
        mcp.dialog_handler(filePaths=[path])
        assert result(mcp) == {"canceled": False, "filePaths": [path]}
        act(mcp, "save")
        mcp.dialog_handler(action="dismiss")
        assert result(mcp) == {"canceled": True, "filePath": ""}

    def test_code_that_awaits_a_box_names_it(self, mcp):
        for tool, args in (
            ("ipc_invoke", {"channel": "box", "args": ["message"]}),
            ("eval_renderer", {"js": "await run('message')"}),
            ("eval_main", {"js": "await electron.dialog.showMessageBox({message: 'Save changes?'})"}),
        ):
            failure = mcp.fails(tool, **args)
            assert (failure["reason"], failure["dialog"]["message"]) == ("dialog_open", "Save changes?")
            assert mcp.dialog_handler()["answered"]["state"] == "accepted"

    def test_armed_paths_wait_for_a_file_dialog(self, mcp, tmp_path):
        mcp.dialog_handler(filePaths=[str(tmp_path)])
        act(mcp, "alert")
        assert act(mcp, "save") == ("save", "accepted")
        assert result(mcp) == {"canceled": False, "filePath": str(tmp_path)}

    def test_sync_boxes_are_cancelled_unless_armed(self, mcp, tmp_path):
        path = str(tmp_path)
        for name, cancelled, answer, answered in (
            ("messageSync", 2, {"button": "Discard"}, 1),
            ("openSync", "nothing", {"filePaths": [path, path]}, [path, path]),
            ("saveSync", "", {"filePaths": [path]}, path),
        ):
            dialog = mcp.click(selector=f"#do-{name}")["effects"]["dialog"]
            assert (dialog["state"], result(mcp)) == ("dismissed", cancelled) and "Arm" in dialog["hint"]
            mcp.dialog_handler(**answer)
            assert (act(mcp, name)[1], result(mcp)) == ("accepted", answered)

    def test_error_boxes_do_not_block(self, mcp):
        assert (act(mcp, "error"), result(mcp)) == (("error", "accepted"), "went on")
        assert mcp.console_logs(match="The disk is full")["total"] == 1
        mcp.click(selector="#do-uncaught")
        eventually(lambda: "SyntaxError" in dialogs(mcp)[-1]["message"])
        assert mcp.console_logs(match="SyntaxError")["total"] == 1

    def test_an_error_box_has_none_of_our_frames(self, mcp):
        mcp.main("""
            electron.ipcMain.once("doomed", function doom() { throw new RangeError("Doomed"); });
            setImmediate(() => electron.ipcMain.emit("doomed"));
        """)
        eventually(lambda: "Doomed" in dialogs(mcp)[-1]["message"])
        message = dialogs(mcp)[-1]["message"]
        assert "node:events" in message and ".cjs" not in message

    def test_printing(self, mcp):
        dialog = mcp.click(selector="#do-print")["effects"]["dialog"]
        assert (dialog["type"], dialog["state"], dialog["message"]) == ("print", "open", "Dialogs")
        assert "copies: 2" in mcp.dialog_handler(action="dismiss")["answered"]["detail"]
        assert result(mcp) == [False, "Print job canceled"]
        mcp.dialog_handler(button="Print")
        assert (act(mcp, "print"), result(mcp)) == (("print", "accepted"), [True, ""])
        assert (act(mcp, "printSilently"), result(mcp)) == (("print", "accepted"), [True, ""])
        check_page_printing(mcp)

    def test_a_popup_that_is_opened_only_to_be_printed(self, mcp):
        mcp.dialog_handler()
        effects = mcp.click(selector="#do-printPopup", timeoutMs=20_000)["effects"]
        assert (effects["dialog"]["message"], effects["windows"][0]["event"]) == ("Receipt", "opened")

    def test_a_file_input(self, mcp, tmp_path):
        check_file_input(mcp, tmp_path)

    def test_a_download_with_no_path(self, mcp, tmp_path):
        mcp.click(selector="#download")
        eventually(lambda: dialogs(mcp)[-1]["message"] == "Save the download")
        assert dialogs(mcp)[-1]["state"] == "dismissed"
        mcp.dialog_handler(filePaths=[str(file := tmp_path / "saved.txt")])
        mcp.click(selector="#download")
        eventually(lambda: file.exists() and file.read_text() == "three notes")

    def test_links_and_notifications_are_in_the_timeline(self, mcp):
        for name in ("link", "notify", "toast"):
            mcp.click(selector=f"#do-{name}")
        assert result(mcp) is True
        assert [(row["type"], row.get("title"), row["message"]) for row in dialogs(mcp)[-3:]] == [
            ("openExternal", None, "http://127.0.0.1:9/help"),
            ("notification", "Exported", "3 notes"),
            ("notification", "Reminder", "Water the plants"),
        ]

    def test_beforeunload_is_answered_after_or_before(self, mcp):
        def edit():
            mcp.click(selector="#do-edit")
            mcp.js("window.draft = 'unsaved'")

        def gone():
            return mcp.call("eval_renderer", js="return !window.draft").get("value")

        edit()
        assert act(mcp, "reload") == ("beforeunload", "open")
        mcp.dialog_handler(action="dismiss")
        assert mcp.js("return window.draft") == "unsaved"
        act(mcp, "reload")
        assert mcp.dialog_handler()["answered"]["button"] == "Leave"
        eventually(gone)

        edit()
        act(mcp, "reload")
        mcp.hover(selector="#file")
        assert mcp.dialog_handler()["installed"] and not gone()
        assert act(mcp, "reload") == ("beforeunload", "accepted")
        eventually(gone)

    @pytest.mark.parametrize("leave", ["close()", "loadFile('index.html', {search: 'next'}).catch(() => {})"])
    def test_beforeunload_of_what_main_began(self, mcp, leave):
        window = mcp.main("return openWindow()")
        mcp.click(selector="#do-edit", windowId=window)
        owner = "electron.BrowserWindow.fromWebContents(electron.webContents.fromId(arg))"
        mcp.main(f"{owner}.{leave}", arg=window)
        eventually(lambda: dialogs(mcp)[-1]["state"] == "open")
        mcp.dialog_handler()
        if leave != "close()":
            eventually(lambda: mcp.call("info", windowId=window).get("url", "").endswith("?next"))
            mcp.main(f"{owner}.close()", arg=window)
        eventually(lambda: mcp.windows_list()["count"] == 1)

    @pytest.mark.parametrize("sandbox", [True, False])
    def test_beforeunload_of_a_posted_form_and_of_the_pages_own_close(self, mcp, sandbox):
        window = mcp.main("return openWindow('', arg)", arg=sandbox)

        def leave_by(button):
            mcp.click(selector="#do-edit", windowId=window)
            assert mcp.click(selector=button, windowId=window)["effects"]["dialog"]["state"] == "open"
            assert "hint" not in mcp.dialog_handler()["answered"]

        leave_by("#do-post")
        eventually(lambda: mcp.call("info", windowId=window).get("url", "").endswith("?posted"))
        leave_by("#do-close")
        eventually(lambda: mcp.windows_list()["count"] == 1)

    def test_a_box_goes_with_its_window(self, mcp):
        for name in ("confirm", "message"):
            window = mcp.main("return openWindow(arg)", arg=name)
            eventually(lambda: dialogs(mcp)[-1]["state"] == "open")
            mcp.main(
                "electron.BrowserWindow.fromWebContents(electron.webContents.fromId(arg)).destroy()",
                arg=window,
            )
            eventually(lambda: dialogs(mcp)[-1]["state"] == "dismissed")

    def test_a_standing_answer_outlasts_a_restart(self, mcp):
        mcp.dialog_handler(once=False)
        mcp.restart_app()
        assert mcp.info()["inForce"] == ["dialog_handler accept: every dialog"]
        exported = mcp.export(format="pytest", since=mcp.timeline(limit=0)["cursor"])["path"]
        assert re.findall(r"dialog_handler(.*)", Path(exported).read_text("utf-8")) == ["(once=False)"]
        assert (act(mcp, "twice"), result(mcp)) == (("confirm", "accepted"), [True, True])


def test_without_the_main_agent(mcp, tmp_path):
    with without_agent(mcp, APP, tmp_path) as screen:
        check_page_dialogs(mcp)
        check_file_input(mcp, tmp_path)
        check_page_printing(mcp)
        eventually(lambda: shows_no_box(screen))
        check_two_in_a_row(mcp)
        assert mcp.fails("menu_list")["reason"] == "no_agent"
