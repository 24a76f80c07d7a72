"""Main's probes on imitations of later Electrons, on damaged ones, and in an app that was attached to."""

import pytest

from support.by_hand import started_by_hand
from support.client import FIXTURES, eventually
from support.public import SWITCH

APP = "quirks/newer"


def start(mcp, imitate, **env):
    preload = (FIXTURES / APP / "imitate.cjs").as_posix()
    return mcp.start(APP, env={"NODE_OPTIONS": f'--require "{preload}"', "IMITATE": imitate, **env})


def check_ipc(mcp):
    since = mcp.ipc_messages(limit=0)["cursor"]
    assert mcp.js("""
        const answers = [await ipc.invoke('query'), ipc.sendSync('ask'), await ipc.invoke('once')];
        await ipc.invoke('once', 2).catch(() => {});
        await ipc.invoke('of contents');
        await ipc.invoke('of frame');
        ipc.send('ping');
        await new Promise((resolve) => ipc.once('pong', resolve));
        return answers""") == [1, True, "first"]
    rows = mcp.ipc_messages(since=since)["messages"]
    assert [(row["kind"], row["channel"], row.get("result") or row.get("error")) for row in rows] == [
        ("invoke", "query", 1),
        ("sendSync", "ask", True),
        ("invoke", "once", "first"),
        ("invoke", "once", "Error: No handler registered for 'once'"),
        ("invoke", "of contents", "contents"),
        ("invoke", "of frame", "frame"),
        ("send", "ping", None),
        ("send", "pong", None),
    ]
    assert mcp.ipc_invoke(channel="query")["value"] == 2


class TestLaterElectron:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def started(cls, mcp):
        return start(mcp, "ipc,clipboard,menu", **SWITCH)

    def test_all_of_it_is_seen_to_work(self, started):
        assert all(started["capabilities"].values()), started

    def test_ipc(self, mcp):
        check_ipc(mcp)

    def test_a_webviews_message_to_its_host(self, mcp):
        mcp.js("""document.body.insertAdjacentHTML('beforeend',
            '<webview src="guest.html" nodeintegration webpreferences="contextIsolation=no"></webview>')""")
        [row] = eventually(lambda: mcp.ipc_messages(channel="from guest")["messages"])
        assert (row["kind"], row["args"]) == ("sendToHost", [7])

    def test_effects(self, mcp):
        assert "note.txt" in mcp.click(selector="#save")["effects"]["files"][0]
        assert "clipboard" in mcp.click(selector="#copy")["effects"]["page"]
        assert mcp.click(selector="#inert")["effects"] == {"changed": False}

    def test_menus(self, mcp):
        assert mcp.menu_click(path=["View", "Wider"])["effects"]["windows"][0]["event"] == "resized"
        pressed = mcp.press(key="F6")
        assert pressed["ranMenuItem"] and pressed["effects"]["windows"][0]["event"] == "resized"
        effects = mcp.click(selector="#inert", button="right")["effects"]
        assert effects["dialog"]["buttons"] == ["Rename"] and "errors" not in effects
        assert mcp.menu_click(path=["Rename"])["menu"] == "context"

    def test_the_message_that_kills_main_in_a_flood_is_kept(self, mcp):
        mcp.call("eval_renderer", js="for (let n = 1; n <= 500; n++) ipc.send('tick', n === 500)")
        eventually(lambda: mcp.call("info").get("reason") == "app_exited")
        ticks = mcp.ipc_messages(channel="tick", limit=1)
        assert (ticks["total"], ticks["messages"][0]["args"]) == (500, [True])


def test_a_missing_method_costs_only_what_rests_on_it_and_is_named(mcp):
    started = start(mcp, "damage")
    lost = {"menus.context", "dialogs.showSaveDialogSync", "dialogs.openPath", "effects.opacity"}
    assert {name for name, works in started["capabilities"].items() if not works} == lost
    assert all(any(name in note for note in started["notes"]) for name in lost)
    assert mcp.main("return electron.Menu.prototype.popup === realPopup")
    assert mcp.menu_click(path=["View", "Wider"])["effects"]["windows"][0]["event"] == "resized"

    assert "menus.context" in mcp.menu_list()["hint"]
    assert "dialogs.openPath" in mcp.timeline(kinds=["dialog"])["hint"]
    effects = mcp.click(selector="#inert")["effects"]
    assert not effects["changed"] and "effects.opacity" in effects["hint"]
    assert "hint" not in mcp.ipc_messages()


def test_a_capture_that_installs_but_sees_nothing_is_not_claimed(mcp):
    assert start(mcp, "bypass")["capabilities"]["ipc"] is False
    assert "test message was not seen" in mcp.ipc_messages()["hint"]


def test_an_attached_app_has_its_earlier_handlers_watched(mcp, tmp_path):
    mcp.stop_app()
    with started_by_hand(APP, "main", tmp_path) as (_, cdp, inspect):
        started = mcp.attach_app(cdpUrl=cdp, inspectUrl=inspect)
        assert all(started["capabilities"].values()), started["notes"]
        mcp.wait_for_selector(selector="#save")
        check_ipc(mcp)
        assert "before attach_app" in mcp.menu_list()["hint"]
        mcp.stop_app()
        mcp.attach_app(cdpUrl=cdp, inspectUrl=inspect)
        assert mcp.js("return ipc.invoke('query')") == 3
        assert mcp.ipc_messages(channel="query")["total"] == 1
        mcp.stop_app()


def test_roles_are_carried_out_where_a_menu_items_click_leaves_them_to_appkit(mcp):
    start(mcp, "macos")
    mcp.main("""
        const submenu = ["selectAll", "delete", "undo", "close"].map((role) => ({role}));
        electron.app.on("window-all-closed", () => {});
        electron.Menu.setApplicationMenu(electron.Menu.buildFromTemplate([{label: "Edit", submenu}]))""")
    assert "Close Window" in str(mcp.menu_list())
    mcp.js("document.body.innerHTML = '<input value=draft>'; document.querySelector('input').focus()")
    for role, left in (("selectAll", "draft"), ("delete", ""), ("undo", "draft")):
        mcp.menu_click(path=["Edit", role])
        eventually(lambda left=left: mcp.get_value(selector="input")["value"] == left)
    mcp.menu_click(path=["Edit", "close"])
    eventually(lambda: mcp.windows_list()["count"] == 0)
