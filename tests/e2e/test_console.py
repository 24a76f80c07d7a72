"""The console of everything: from the first line, each line once."""

import base64
import re
from collections import Counter

import pytest

from support.client import eventually

DEEP = [
    "main-first", "window", "iframe", "remote-iframe", "webview", "popup", "worker", "shared-worker",
    "service-worker", "partition", "hidden", "view", "preload",
]  # fmt: skip
ERRORS = ["rejection", "thrown", "worker-thrown", "main-rejection"]
OTHERS = [
    "changing", "styled", "logged-error", "half", "group", "assert", "main-error", "raw-write", "child",
    "main-worker", "preload-thrown",
]  # fmt: skip


def lines(mcp):
    entries = mcp.read_all("console_logs", "entries")
    return [(found[1], e) for e in entries if (found := re.search(r"\bline ([a-z-]+)", e["text"]))]


@pytest.fixture(scope="module", params=["main", "older"])
def chatty(mcp, request):
    mcp.start("quirks/chatty/main.cjs", request.param)
    eventually(lambda: not {*DEEP, *ERRORS, *OTHERS} - dict(lines(mcp)).keys(), 60)
    return mcp


def test_each_line_once(chatty):
    assert Counter(name for name, _ in lines(chatty)) == dict.fromkeys([*DEEP, *ERRORS, *OTHERS], 1)
    assert chatty.console_logs(match="same")["total"] == 3
    assert chatty.console_logs(match="map")["total"] == 1
    assert chatty.console_logs(match="Debugger")["total"] == 0


def test_values_are_readable(chatty):
    by_name = dict(lines(chatty))
    assert [name for name in DEEP if "deep" not in by_name[name]["text"]] == []
    assert by_name["changing"]["text"] == 'line changing {n: {value: "before"}}'
    assert by_name["styled"]["text"] == "line styled and 5"
    assert by_name["half"]["text"] == "line half \ufffd emoji"
    assert "inner" in by_name["logged-error"]["text"]


def test_lines_say_where_they_came_from(chatty):
    by_name = dict(lines(chatty))
    assert {by_name[name]["type"] for name in ERRORS} == {"pageerror"}
    assert all("    at " in by_name[name]["stack"] for name in ERRORS)
    assert by_name["preload"]["location"].endswith("preload.cjs:1:9")
    first = by_name["main-first"]
    assert (first["source"], first["type"]) == ("main", "stdout") and first["location"].endswith(
        "main.cjs:1:9"
    )
    assert (by_name["main-error"]["type"], by_name["main-error"]["level"]) == ("stderr", "error")
    assert (
        by_name["worker"]["windowId"] == by_name["remote-iframe"]["windowId"] == by_name["window"]["windowId"]
    )
    assert (
        len(
            {
                by_name[name]["windowId"]
                for name in ("window", "partition", "hidden", "view", "webview", "popup")
            }
        )
        == 6
    )


def test_filters(chatty):
    assert [e["text"] for e in chatty.console_logs(type="warn", match="line")["entries"]] == [
        "line styled and 5"
    ]
    assert {e["source"] for e in chatty.console_logs(source="main")["entries"]} == {"main"}
    assert {"error", "pageerror"} <= {e["type"] for e in chatty.console_logs(type="error")["entries"]}
    newest = chatty.console_logs(limit=2)
    assert len(newest["entries"]) == 2 < newest["total"] and "earlier" in newest["hint"]
    chatty.js("console.log('after the cursor')")
    assert [e["text"] for e in chatty.console_logs(since=newest["cursor"], match="r")["entries"]][
        -1
    ] == "after the cursor"
    assert chatty.console_logs(match="after the cursor", clear=True)["total"] == 1
    assert chatty.console_logs(match="after the cursor")["total"] == 0


def test_last_lines_outlive_navigation_a_crash_and_the_app(chatty):
    chatty.js("location.href = '/say/next'", windowId=1)
    chatty.main("crashOne()")
    eventually(lambda: {"leaving", "next", "last-words"} <= dict(lines(chatty)).keys())
    chatty.stop_app()
    counts = Counter(name for name, _ in lines(chatty))
    assert set(counts.values()) == {1} and "window" in counts


def test_stacks_are_source_mapped(mcp):
    mcp.start("notes")
    mcp.click(selector="text=Publish")
    [error] = eventually(lambda: mcp.console_logs(type="pageerror")["entries"])
    assert re.search(r"src.api\.js:\d+", error["location"]) and "Editor.jsx" in error["stack"]


def test_lines_that_look_alike_are_told_apart_across_reloads(mcp, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(
        "<script>const n = location.search.slice(1); console.log({tag: n});"
        "console.log('%ctag', 'color: red', n);"
        "onpagehide = () => console.log('tag bye ' + n)</script>"
    )
    mcp.start("quirks/starts/plain.cjs")
    for n in range(5):
        mcp.main("await electron.webContents.fromId(1).loadURL(arg)", arg=f"{page.as_uri()}?{n}")
    eventually(lambda: mcp.console_logs(match="tag bye")["total"] == 4)
    expected = [f"tag bye {n}" for n in range(4)] + [
        t for n in range(5) for t in (f'{{tag: "{n}"}}', f"tag {n}")
    ]
    entries = mcp.console_logs(source="renderer", type="log")["entries"]
    assert sorted(entry["text"] for entry in entries) == sorted(expected)


def test_the_map_of_a_script_that_exists_only_in_the_page(mcp):
    source_map = base64.b64encode(
        b'{"version": 3, "sources": ["webpack://app/a.ts"], "mappings": "AA0CA"}'
    ).decode()
    mcp.start("quirks/starts/plain.cjs")
    code = "console.error('from a module')\n//# sourceURL=webpack-internal:///./a.ts\n"
    mcp.js("eval(arg)", arg=f"{code}//# sourceMappingURL=data:application/json;base64,{source_map}")
    eventually(
        lambda: mcp.console_logs(match="from a module")["entries"][0]["location"] == "webpack://app/a.ts:43:1"
    )


def test_raw_output_keeps_its_place_and_its_stack(mcp):
    mcp.start("quirks/starts/plain.cjs")
    mcp.main("""process.stdout.write('\\x1b[31mstep 1\\x1b[0m\\n'); console.log('step 2');
        process.stdout.write('step 3 '); console.log('step 4');
        process.stderr.write('0 errors in step 5\\n' + new Error('step 6').stack + '\\n')""")
    eventually(lambda: mcp.console_logs(match="step")["total"] == 6)
    assert [e["text"] for e in mcp.console_logs(match="step", type="stdout")["entries"]] == [
        f"step {n}" for n in (1, 2, 3, 4)
    ]
    [error] = mcp.console_logs(match="step", type="error")["entries"]
    assert error["text"] == "Error: step 6" and "eval_main" in error["stack"]


def test_a_flood_is_counted_and_pushes_out_no_error(mcp):
    mcp.start("quirks/starts/plain.cjs")
    mcp.console_logs(clear=True)
    mcp.js(
        "console.error('the one that matters'); for (let n = 0; n < 26000; n++) console.log('chatter', n)",
        timeoutMs=200_000,
    )
    eventually(lambda: mcp.console_logs(match="chatter 25999")["total"], 60)
    page = mcp.console_logs(match="chatter", limit=1)
    assert page["dropped"] >= 1000 and page["total"] + page["dropped"] == 26000
    assert mcp.console_logs(type="error", source="renderer")["entries"][0]["text"] == "the one that matters"
    assert mcp.console_logs(since=page["cursor"])["dropped"] == 0
