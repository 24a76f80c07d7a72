import pytest

from support.client import eventually
from support.public import RUNS, start_run


@pytest.fixture(scope="module", autouse=True, params=RUNS)
def app(mcp, request):
    start_run(mcp, "quirks/menus", request.param)


def heard(mcp):
    return mcp.main("return heard.splice(0)")


def test_the_list(mcp):
    menus = mcp.menu_list()
    file, edit, view = (top["submenu"] for top in menus["application"])
    assert file[:3] == [
        {"label": "Save As…", "id": "save-as", "accelerator": "CmdOrCtrl+Shift+S"},
        {"label": "Print", "enabled": False},
        {"label": "Debug", "visible": False},
    ]
    assert edit[0] == {"label": "Undo", "role": "undo", "accelerator": "CommandOrControl+Z"}
    assert [(item["type"], item["checked"]) for item in view[:3]] == [
        ("checkbox", True),
        ("radio", True),
        ("radio", False),
    ]
    assert [item["label"] for item in menus["tray"]] == ["Pin", "New window"] and "context" not in menus


def test_the_list_can_be_narrowed(mcp):
    [file] = mcp.menu_list(match="SAVE as")["application"]
    assert file["label"] == "File" and [item["label"] for item in file["submenu"]] == ["Save As…"]
    assert mcp.menu_list(match="view")["application"] == mcp.menu_list()["application"][2:3]
    assert mcp.menu_list(match="nope")["hint"] == "No item matches."


@pytest.mark.parametrize("step", ["Save As…", "save as...", "Save As", "save-as"])
def test_a_click_runs_the_handler_once(mcp, step):
    mcp.menu_click(path=["File", step])
    assert heard(mcp) == [["&Save As…", 1]]


@pytest.mark.parametrize("path", ["File > Save As", "File->Save As…", " File → save-as"])
def test_a_path_as_people_write_it(mcp, path):
    mcp.menu_click(path=path)
    assert heard(mcp) == [["&Save As…", 1]]


def test_checkboxes_and_radios(mcp):
    clicks = [mcp.menu_click(path=["View", label]) for label in ("Sidebar", "Sidebar", "Dark", "Dark")]
    assert [click["checked"] for click in clicks] == [False, True, True, True]
    assert clicks[0]["effects"]["changed"] and len(heard(mcp)) == 4
    assert mcp.menu_list()["application"][2]["submenu"][1]["checked"] is False


@pytest.mark.parametrize(
    ("path", "reason", "hint"),
    [
        (["File", "Print"], "disabled", ""),
        (["File", "Debug"], "not_visible", ""),
        (["File", "Nope"], "no_match", "Save As"),
        (["Nope"], "no_match", "File"),
        (["File"], "invalid_argument", "Save As"),
        ([], "invalid_argument", ""),
    ],
)
def test_what_a_user_could_not_click(mcp, path, reason, hint):
    failure = mcp.fails("menu_click", path=path)
    assert failure["reason"] == reason and hint in failure["hint"] and heard(mcp) == []


def test_roles_act_on_the_given_window_without_focus(mcp):
    hidden = mcp.main("return openWindow({show: false})")
    mcp.js("note.focus()", windowId=hidden)
    mcp.menu_click(path=["Edit", "Select All"], windowId=hidden)
    eventually(lambda: mcp.js("return getSelection().toString()", windowId=hidden) == "Groceries")
    mcp.menu_click(path=["File", "close"], windowId=hidden)
    eventually(lambda: [row["windowId"] for row in mcp.windows_list()["windows"]] == [1])


def test_a_handlers_error_and_dialog_are_effects(mcp):
    assert "SyntaxError" in mcp.menu_click(path=["File", "Broken"])["effects"]["errors"][0]["text"]
    assert mcp.menu_click(path=["File", "Ask"])["effects"]["dialog"]["message"] == "Sure?"
    assert mcp.dialog_handler()["answered"]["type"] == "confirm"


def test_a_context_menu_is_tried_first(mcp):
    dialog = mcp.click(selector="#note", button="right")["effects"]["dialog"]
    assert (dialog["type"], dialog["buttons"]) == ("menu", ["Pin", "Move to"])
    assert mcp.menu_list()["context"][1]["submenu"] == [{"label": "Archive"}]
    assert [mcp.menu_click(path=["Pin"])["menu"] for _ in range(2)] == ["context", "tray"]
    assert heard(mcp) == [["Pin", 1], "closed", ["Pin", 1]]


@pytest.mark.parametrize(("tool", "args"), [("press", {"key": "Escape"}), ("click", {"selector": "#note"})])
def test_a_context_menu_closes_as_a_real_one_does(mcp, tool, args):
    mcp.click(selector="#note", button="right")
    assert "context" in mcp.menu_list()
    assert mcp.call(tool, **args)["ok"]
    assert "context" not in mcp.menu_list() and heard(mcp) == ["closed"]


def test_a_windows_own_menu(mcp):
    mcp.main("electron.BrowserWindow.fromId(1).setMenu(electron.Menu.buildFromTemplate([{label: 'Own'}]))")
    assert mcp.menu_list()["application"] == [{"label": "Own"}]


def test_a_tray_with_no_window(mcp):
    mcp.main("electron.BrowserWindow.fromId(1).destroy()")
    eventually(lambda: not mcp.windows_list()["count"])
    mcp.menu_click(path=["New window"])
    assert mcp.get_value(selector="#note")["value"] == "Groceries"
    mcp.menu_click(path=["File", "Quit"])
    eventually(lambda: mcp.call("info").get("reason") == "app_exited")
