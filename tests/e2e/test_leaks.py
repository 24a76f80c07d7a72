"""Leak checks of a bundled, minified TypeScript app with planted leaks."""

import pytest

from support.shop import clicks, line_of, place_of, shown


@pytest.fixture(scope="module", params=["main", "older"])
def shop(mcp, request):
    mcp.start("shop", request.param)
    return mcp


def test_it_names_each_planted_leak_and_nothing_else(shop):
    steps = [
        *clicks("preview", "remember", "tidy", "receipt"),
        shown("printed"),
        *clicks("index"),
        shown("6"),
    ]
    reply = shop.leak_check(steps=steps, times=6, limit=50)

    def variable(path, file, text):
        return f"{path} ({file}:{line_of(file, text)})"

    assert {(row["name"], row["kind"], row["source"], row["retainedBy"]) for row in reply["leaks"]} == {
        ("Preview", "object", "renderer", variable("openPreviews[]", "preview.ts", "const openPreviews")),
        (
            "Detached <section>",
            "dom",
            "renderer",
            variable("openPreviews[].element", "preview.ts", "const openP"),
        ),
        ("Preview", "object", "renderer", variable("state.undo[]", "preview.ts", "let state")),
        (
            "Detached <section>",
            "dom",
            "renderer",
            variable("state.undo[].element", "preview.ts", "let state"),
        ),
        ("Object", "object", "renderer", variable("lastVisit.earlier", "preview.ts", "let lastVisit")),
        ("fitPreview", "listener", "renderer", "window > listeners"),
        ("pollPrices", "timer", "renderer", "the page's timers"),
        ("onPrice", "listener", "renderer", 'ipcRenderer.on("price")'),
        ("onStock", "listener", "main", 'ipcMain.on("stock")'),
        ("BrowserWindow", "window", "main", variable("receipts[]", "main.ts", "const receipts")),
        ("Object", "object", "utility", variable("indexed[]", "indexer.ts", "const indexed")),
    }
    assert (reply["verdict"], {row["perRun"] for row in reply["leaks"]}) == ("leak", {1})
    assert reply["summary"].startswith("Each round leaves 1 more Preview (40 KB) in window 1")
    places = {row["name"]: row["location"] for row in reply["leaks"]}
    assert places["onPrice"] == place_of("preload.ts", "onPrice")
    assert places["onStock"] == place_of("main.ts", "function onStock")


def test_caches_and_logged_objects_are_no_leak(shop):
    reply = shop.leak_check(steps=clicks("tidy"), source="renderer")
    assert (reply["verdict"], reply["leaks"]) == ("none", [])


def test_a_chain_is_found_while_other_plain_objects_go(shop):
    shop.js("window.spare = Array.from({length: 500}, (_, n) => ({n}))")
    step = {"tool": "eval_renderer", "args": {"js": "spare.length -= 20"}}
    reply = shop.leak_check(steps=[*clicks("remember"), step], source="renderer", limit=50)
    assert any(row["retainedBy"].startswith("lastVisit.earlier") for row in reply["leaks"]), reply


def test_a_heap_that_cannot_be_followed_is_unknown(shop):
    reset = """const session = new (require("inspector").Session)();
        session.connect(); session.post("HeapProfiler.disable"); session.disconnect()"""
    # A heap that has been walked before is given much the same ids after each reset.
    for _ in range(3):
        reply = shop.leak_check(steps=[{"tool": "eval_main", "args": {"js": reset}}], source="main", times=2)
        assert (reply["verdict"], "Not checked: main" in reply["summary"]) == ("unknown", True)


def test_too_large_a_heap_is_refused_before_any_step(shop):
    shop.js("window.ballast = Array.from({length: 55}, () => new Array(1e6).fill(0.5))", timeoutMs=60_000)
    error = shop.fails("leak_check", steps=[{"tool": "eval_renderer", "args": {"js": "window.ran = true"}}])
    assert (error["reason"], shop.js("return 'ran' in window")) == ("heap_too_large", False)
