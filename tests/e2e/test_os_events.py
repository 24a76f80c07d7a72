"""Links, files, a second instance, global shortcuts, the tray and sleep."""

import sys

import pytest

ELECTRON = "const { app, globalShortcut } = require('electron');"


@pytest.fixture(scope="module", params=["main", "older"])
def app(mcp, request):
    mcp.start("quirks/scene", request.param)
    return mcp


def heard(app):
    return app.main("return scene.heard.splice(0)")


def test_links_and_files_come_as_this_platform_sends_them(app):
    url, file = "scene://note/7?a=1&b=$(2)", app.folder / "my note.txt"
    file.write_text("")
    opened = app.os_event(type="open_url", value=url)
    assert opened["delivered"] and "hint" not in opened
    assert opened["effects"]["page"] == ["dom"] and opened["effects"]["ipc"][0]["channel"] == "heard"
    app.os_event(type="open_file", value="'my note.txt'")
    if sys.platform == "darwin":
        assert heard(app) == [["open-url", url], ["open-file", str(file)]]
    else:
        assert heard(app) == [["second-instance", one, {"last": one}] for one in (url, str(file))]
    app.os_event(type="second_instance", value='--new "a b"')
    assert heard(app) == [["second-instance", "a b", {"last": "a b"}]]
    assert app.fails("os_event", type="open_url", value="--flag")["code"] == "BAD_ARGUMENT"


def test_a_global_shortcut(app):
    pressed = app.press(key="ControlOrMeta+Shift+K")
    assert "os_event" in pressed["effects"]["hint"] and heard(app) == []
    assert "hint" not in app.press(key="Shift+K")["effects"]
    assert app.os_event(type="global_shortcut", value="shift + CmdOrCtrl + k")["effects"]["changed"]
    assert heard(app) == [["shortcut"]]
    assert "CommandOrControl+Shift+K" in app.os_event(type="global_shortcut", value="F9")["hint"]

    app.main(f"{ELECTRON} globalShortcut.unregister('Shift+CmdOrCtrl+K')")
    assert not app.os_event(type="global_shortcut", value="CmdOrCtrl+Shift+K")["delivered"]
    app.main(f"{ELECTRON} globalShortcut.registerAll(['F9'], () => {{ throw new Error('Oops') }})")
    assert "Oops" in app.os_event(type="global_shortcut", value="F9")["effects"]["errors"][0]["text"]


def test_the_tray_and_sleep(app):
    for kind in ("tray_click", "suspend", "lock_screen"):
        assert app.os_event(type=kind)["effects"]["changed"]
    assert heard(app) == [["tray", 4], ["suspend"], ["lock-screen"]]


def test_it_says_when_nothing_listens(app):
    def why(kind, **more):
        result = app.os_event(type=kind, **more)
        assert not result["delivered"] and not result["effects"]["changed"]
        return result["hint"]

    assert "no resume listener" in why("resume")
    assert "menu_click" in why("tray_click", value="right")
    app.main(f"{ELECTRON} scene.tray.destroy(); app.removeAllListeners('second-instance')")
    assert "no tray" in why("tray_click")
    assert "no second-instance listener" in why("second_instance")
    app.main(f"{ELECTRON} app.releaseSingleInstanceLock()")
    assert "requestSingleInstanceLock" in why("second_instance")
    if sys.platform != "darwin":
        assert "Only macOS sends open-url" in why("open_url", value="scene://")
