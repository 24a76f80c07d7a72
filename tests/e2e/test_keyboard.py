import pytest

from support.client import eventually
from support.native import without_agent
from support.public import RUNS, start_run

APP = "quirks/keys"


def heard(mcp, **where):
    """By main and by the page, leaving out the modifiers' own key events."""
    both = mcp.main("return heard.splice(0)"), mcp.js("return heard.splice(0)", **where)
    return [[key for key in keys if not key.endswith(("Control", "Meta", "Shift"))] for keys in both]


class TestOneApp:
    @pytest.fixture(scope="class", autouse=True, params=RUNS)
    @classmethod
    def app(cls, mcp, request):
        start_run(mcp, APP, request.param)

    @pytest.fixture(scope="class")
    @classmethod
    def unfocused(cls, mcp, app):
        return mcp.main("return openWindow({show: false})")

    @pytest.fixture(autouse=True)
    def fresh(self, mcp):
        mcp.js("text.value = line.value = ''; text.focus()")
        heard(mcp)

    @pytest.mark.parametrize(
        ("key", "in_main", "in_page"),
        [
            ("CmdOrCtrl+S", ["before s", "menu Save"], ["ctrl s"]),
            ("CmdOrCtrl+Shift+p", ["before P", "menu Palette"], ["ctrl P"]),
            ("CmdOrCtrl++", ["before +", "menu Larger"], ["ctrl +"]),
            ("F2", ["before F2", "menu Rename"], ["F2"]),
            ("CmdOrCtrl+K", ["before k"], ["ctrl k"]),
            ("CmdOrCtrl+B", ["before b"], []),
            ("CmdOrCtrl+P", ["before p"], ["ctrl p"]),
        ],
    )
    def test_a_key_goes_the_way_of_a_real_one_once(self, mcp, unfocused, key, in_main, in_page):
        for window in (1, unfocused):
            assert mcp.press(key=key, windowId=window).get("ranMenuItem", False) is (len(in_main) == 2)
            assert heard(mcp, windowId=window) == [in_main, in_page]

    def test_keys_type_unless_they_are_prevented(self, mcp):
        for key in ("a", "k", "b", "Enter", "Shift+1", "é", "Space"):
            mcp.press(key=key)
        assert mcp.js("return text.value") == "a\n!é "

    def test_an_edit_role_does_not_repeat_the_pages_own_editing(self, mcp, unfocused):
        for window in (1, unfocused):
            mcp.js("text.focus()", windowId=window)
            for key in (
                "x",
                "CmdOrCtrl+A",
                "CmdOrCtrl+C",
                "End",
                "CmdOrCtrl+V",
                "CmdOrCtrl+V",
                "CmdOrCtrl+Z",
            ):
                mcp.press(key=key, windowId=window)
            assert mcp.js("return text.value", windowId=window) == "xx"

    @pytest.mark.parametrize("key", ["Control+Nope", "", "Control+"])
    def test_a_bad_key_leaves_no_modifier_down(self, mcp, key):
        assert mcp.fails("press", key=key)["code"] == "BAD_ARGUMENT"
        mcp.press(key="a")
        assert heard(mcp)[1] == ["a"]

    def test_a_role_acts_on_the_window_that_got_the_key(self, mcp):
        hidden = mcp.main("return openWindow({show: false})")
        mcp.press(key="CmdOrCtrl+W", windowId=hidden)
        eventually(lambda: hidden not in [row["windowId"] for row in mcp.windows_list()["windows"]])
        assert mcp.info()["title"] == "Keys"

    def test_an_iframe_can_keep_a_key_beside_a_webview(self, mcp):
        window = mcp.main("return openWindow({show: false})")
        embed = """
            document.body.innerHTML = '<iframe src="index.html"></iframe><webview src="index.html">';
            const loads = [['iframe', 'load'], ['webview', 'did-finish-load']].map(([tag, event]) =>
                new Promise((done) => document.querySelector(tag).addEventListener(event, done)));
            await Promise.all(loads);"""
        mcp.js(embed, windowId=window)
        assert mcp.press(key="CmdOrCtrl+S", windowId=window)["ranMenuItem"]
        mcp.js("frames[0].line.focus()", windowId=window)
        for key in ("CmdOrCtrl+K", "CmdOrCtrl+S"):
            mcp.press(key=key, windowId=window)
        assert [step for step in heard(mcp)[0] if step.startswith("menu")] == ["menu Save"] * 2

    def test_typing(self, mcp):
        assert "warning" not in mcp.keyboard_type(text="Hi é😀", focusSelector="#line")
        mcp.press_sequence(text="!?", delayMs=5)
        assert mcp.js("return line.value") == "Hi é😀!?"
        assert heard(mcp)[1] == list("Hi é!?")
        mcp.js("line.blur()")
        assert "focus" in mcp.keyboard_type(text="x")["warning"]

    def test_letters_of_any_script_are_keys_and_crlf_is_one(self, mcp):
        mcp.keyboard_type(text="я\r\nß\rب")
        mcp.press(key="CmdOrCtrl+ж")
        assert mcp.js("return [text.value, [...down]]") == ["я\nß\nب", []]
        in_main, in_page = heard(mcp)
        assert in_page == ["я", "Enter", "ß", "Enter", "ب", "ctrl ж"] and len(in_main) == 6

    @pytest.mark.parametrize("ending", ["timeout", "cancel"])
    @pytest.mark.parametrize(
        ("tool", "args", "stalls_at"),
        [
            ("press", {"key": "CmdOrCtrl+Shift+Y"}, "keydown"),
            ("press", {"key": "CmdOrCtrl+Shift+Y"}, "keyup"),
            ("keyboard_type", {"text": "yy", "delayMs": 1}, "keydown"),
            ("click", {"selector": "#line", "modifiers": ["Control", "Shift"], "clickCount": 2}, "mousedown"),
        ],
    )
    def test_input_that_is_cut_short_leaves_nothing_down(self, mcp, tool, args, stalls_at, ending):
        mcp.js("stallAt(arg)", arg=stalls_at)
        cursor = mcp.console_logs()["cursor"]
        timeout = 1000 if ending == "timeout" else 60_000
        sent = mcp.portal.start_task_soon(mcp.client.call_tool, tool, {**args, "timeoutMs": timeout})
        if ending == "cancel":
            eventually(lambda: "stalls" in str(mcp.console_logs(since=cursor)["entries"]))
            sent.cancel()
        else:
            assert sent.result().is_error
        mcp.wait_for(js="return down.size === 0", timeoutMs=20_000)
        heard(mcp)
        mcp.press(key="a")
        assert heard(mcp)[1] == ["a"]


def test_without_the_main_agent(mcp, tmp_path):
    with without_agent(mcp, APP, tmp_path):
        mcp.keyboard_type(text="cab", focusSelector="#line")
        mcp.press(key="CmdOrCtrl+S")
        assert mcp.js("return line.value") == "ca"
        assert eventually(lambda: (tmp_path / "log").read_text().count("menu Save")) == 1
