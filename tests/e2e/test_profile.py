"""Profiles of a bundled, minified TypeScript app with planted slowness."""

import json
from pathlib import Path

import pytest
from PIL import Image

from support.shop import clicks, line_of, place_of, shown


@pytest.fixture(scope="module", params=["main", "older"])
def shop(mcp, request):
    mcp.start("shop", request.param, env={"SHOP_SLOW_START": "1"})
    return mcp


def test_it_names_what_is_slow_in_each_process(shop):
    # As a user does who has seen it be slow. V8 has then optimised its loops.
    shop.batch(steps=[*clicks("search"), shown("found")])
    steps = [*clicks("index"), shown("6"), *clicks("search"), shown("found"), *clicks("measure", "reviews")]
    reply = shop.profile(
        steps=[*steps, {"tool": "wait_for_selector", "args": {"selector": "#review"}}], limit=50
    )
    hot = {
        (row["name"], row.get("location"), row["source"]) for row in reply["functions"] if row["selfMs"] > 60
    }
    ranking = place_of("slow.ts", "function rankProducts")
    assert hot >= {
        ("rankProducts", ranking, "renderer"),
        ("rankProducts", ranking, "utility"),
        ("rebuildIndex", place_of("main.ts", "function rebuildIndex"), "main"),
    }
    assert not [row for row in reply["functions"] if "shop" not in row.get("location", "shop")]
    causes = {(task["cause"], task.get("windowId")) for task in reply["longTasks"]}
    assert causes >= {
        ("rankProducts (slow.ts:1)", 1),
        (f"rebuildIndex (main.ts:{line_of('main.ts', 'function reb')})", None),
    }
    [layout] = reply["forcedLayouts"]
    assert (layout["location"], layout["count"]) == (place_of("slow.ts", "offsetHeight"), 200)
    assert "measureRows" in {row["name"] for row in reply["functions"]}
    assert [row["name"] for row in reply["components"] if row["renderMs"] > 60] == ["Stars"]
    assert {wait["name"]: wait["ms"] for wait in reply["waits"]}["search"] >= 290
    events = json.loads(Path(reply["path"]).read_text())["traceEvents"]
    assert len({event["pid"] for event in events if event["name"] == "ProfileChunk"}) == 3
    assert Image.open(reply["picture"]).height > 300


def test_an_idle_app_has_nothing_slow(shop):
    reply = shop.profile(durationMs=200)
    assert (reply["functions"], reply.get("waits"), reply.get("forcedLayouts")) == ([], None, None)


def test_a_failed_step_leaves_nothing_recording(shop):
    assert shop.fails("profile")["code"] == "BAD_ARGUMENT"
    assert (
        shop.fails("profile", steps=[{"tool": "profile", "args": {"durationMs": 1}}])["reason"] == "measuring"
    )
    assert "rankProducts" not in json.dumps(shop.profile(steps=clicks("add")))


def test_start_up_from_mains_first_line(shop):
    reply = shop.profile(startup=True)
    row = next(row for row in reply["functions"] if row["name"] == "rebuildIndex")
    assert (row["selfMs"] > 200, row["caller"]) == (True, "(top level) (main.js:1)")
    assert len(json.dumps(reply, separators=(",", ":"))) <= 2048
