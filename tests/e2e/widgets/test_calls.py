"""What goes into a call and what comes out: arguments, values, errors and batches."""

import json
from pathlib import Path

import pytest

from support.client import electron_version
from support.widgets import log


def test_one_word_stands_for_a_list_of_it(app):
    styles = [app.get_computed_style(selector="h1", properties=given) for given in ("color", ["color"])]
    assert styles[0] == styles[1]
    assert {event["kind"] for event in app.timeline(kinds="window")["events"]} == {"window"}
    assert app.fails("get_computed_style", selector="h1", properties="color, top")["code"] == "BAD_ARGUMENT"


def test_start_and_info(app, started):
    assert started["title"] == "Widgets" and started["electronVersion"] == electron_version()
    assert started["logFile"] == str(app.folder / ".electron-driver" / "driver.log")
    assert started["screenshotsDir"] == str(app.folder / ".electron-driver" / "screenshots")
    info = app.info()
    assert info["viewport"]["width"] == app.js("return innerWidth")
    assert info["url"].endswith("index.html") and info["uptimeMs"] > 0
    assert " info {} -> ok" in Path(started["logFile"]).read_text()
    assert app.fails("start_app", **app.launch_args("quirks/widgets"))["code"] == "ALREADY_RUNNING"


@pytest.mark.parametrize(
    ("tool", "args", "code", "reason", "said"),
    [
        ("click", {"selector": "#nope", "timeoutMs": 500}, "NOT_FOUND", "no_match", "#nope"),
        ("click", {"selector": "#under", "timeoutMs": 2000}, "TIMEOUT", "covered", "veil"),
        ("click", {"selector": "#off", "timeoutMs": 2000}, "TIMEOUT", "disabled", "#off"),
        ("click", {"selector": "#unseen", "timeoutMs": 2000}, "TIMEOUT", "not_visible", "#unseen"),
        ("click", {"selector": "button[["}, "BAD_ARGUMENT", "bad_selector", "button[["),
        ("click", {}, "BAD_ARGUMENT", "invalid_argument", "selector"),
        ("click", {"selecter": "a"}, "BAD_ARGUMENT", "unknown_argument", "clickCount"),
        ("batch", {"steps": [{"name": "info"}]}, "BAD_ARGUMENT", "unknown_argument", "takes tool, args"),
        ("click", {"selector": "a", "button": "top"}, "BAD_ARGUMENT", "invalid_argument", "'left'"),
        ("click", {"selector": "a", "windowId": 99}, "NOT_FOUND", "no_window", "99"),
        ("clik", {}, "UNKNOWN_TOOL", "unknown_tool", "clik"),
        ("get_text", {"selector": "nope=1"}, "BAD_ARGUMENT", "bad_selector", "nope"),
        ("get_value", {"selector": "h1"}, "BAD_ARGUMENT", "not_an_input", "h1"),
        ("type", {"selector": "h1", "text": "x"}, "BAD_ARGUMENT", "not_an_input", "<input>"),
        ("check", {"selector": "h1"}, "BAD_ARGUMENT", "not_checkable", "checkbox"),
        (
            "select_option",
            {"selector": "#size", "value": "xl", "timeoutMs": 2000},
            "TIMEOUT",
            "no_option",
            "option",
        ),
        ("scroll", {"selector": "#nope"}, "NOT_FOUND", "no_match", "#nope"),
        (
            "wait_for_selector",
            {"selector": "#nope", "timeoutMs": 300},
            "TIMEOUT",
            "no_match",
            "requested 300",
        ),
        ("wait_for", {"js": "return 0", "timeoutMs": 500}, "TIMEOUT", "not_true", "returned 0"),
        ("wait_for", {"js": "return ("}, "BAD_ARGUMENT", "js_syntax", "SyntaxError"),
        ("eval_renderer", {"js": "throw new Error('mine')"}, "ERROR", "js_error", "mine"),
        ("eval_main", {"js": "return nope"}, "ERROR", "js_error", "nope is not defined"),
        ("eval_main", {"js": "return ("}, "BAD_ARGUMENT", "js_syntax", "SyntaxError"),
        (
            "drop_file",
            {"filePath": str(Path("/no/such/file").absolute())},
            "FILE_NOT_FOUND",
            "no_file",
            "such",
        ),
        (
            "set_input_files",
            {"selector": "#upload", "files": ["a.txt"]},
            "BAD_ARGUMENT",
            "invalid_argument",
            "absolute",
        ),
        ("switch_window", {"index": 5}, "BAD_ARGUMENT", "invalid_argument", "range"),
        ("switch_window", {"titleMatch": "Nope"}, "NOT_FOUND", "no_window", "Nope"),
    ],
)
def test_failures_say_why(mcp, started, tool, args, code, reason, said):
    if not mcp.info()["url"].endswith("index.html"):
        mcp.main("await electron.webContents.fromId(1).loadFile('index.html')")
    error = mcp.fails(tool, **args)
    assert (error["code"], error["reason"]) == (code, reason), error
    assert said in error["error"]


def test_arguments_sent_as_json_text(app):
    app.click(selector="#target", clickCount="2", force="false", position='{"x": 2, "y": 2}', ref=None)
    assert log(app) == "button 0 count 2 at edge"
    assert app.js("return arg.list[1]", arg='{"list": [1, 2]}') == 2
    assert app.main("return arg", arg="plain </script> `${text}`") == "plain </script> `${text}`"


@pytest.mark.parametrize("tool", ["eval_renderer", "eval_main"])
def test_odd_values(app, tool):
    js = """const loop = {}; loop.self = loop;
        return {loop, big: 10n ** 30n, map: new Map([[1, new Set(['a'])]]), nan: NaN, half: '😀'[0],
                error: new TypeError('bad'), when: new Date(0), run() {}, bytes: new Uint8Array(2)}"""
    value = app.call(tool, js=js)["value"]
    assert value.pop("error")["message"] == "bad"
    assert value == {
        "loop": {"self": "[Circular]"},
        "big": f"{10**30}n",
        "map": {"Map": [[1, {"Set": ["a"]}]]},
        "nan": "NaN",
        "half": "\ufffd",
        "when": "1970-01-01T00:00:00.000Z",
        "run": "[Function run]",
        "bytes": "Uint8Array(2) [0, 0]",
    }
    assert app.call(tool, js="return") == {"ok": True, "value": None}
    huge = app.call(tool, js="return Array.from({length: 50000}, (_, n) => ({n}))")
    assert huge["value"][:2] == [{"n": 0}, {"n": 1}]
    assert len(json.loads(Path(huge["truncated"]["file"]).read_text())["value"]) == 50000


def test_dom_values(app):
    assert app.js("return document.querySelector('#pinned')") == '<button id="pinned">Pinned</button>'
    assert app.js("return pinned.getBoundingClientRect()")["width"] == 80


def test_batch(app):
    steps = [
        {"tool": "type", "args": {"selector": "#name", "text": "x"}},
        {"tool": "get_value", "args": {"selector": "#name"}},
    ]
    assert app.batch(steps=steps)["results"][1]["value"] == "x"
    error = app.fails("batch", steps=[steps[1], {"tool": "get_value"}, {"tool": "stop_app"}])
    assert (error["code"], error["step"], [r["ok"] for r in error["results"]]) == (
        "BAD_ARGUMENT",
        1,
        [True, False],
    )
    assert app.info()["title"] == "Widgets"
