"""One app, run with and without Electroscope, must see the same."""

import pytest

from support.alone import read, run_alone


@pytest.mark.parametrize("lane", ["main", "older"])
def test_the_app_sees_the_same_with_and_without_electroscope(mcp, lane, tmp_path):
    report = tmp_path / "watched.json"
    mcp.start("quirks/footprint", lane, env={"REPORT": str(report)})
    # By a click, so that the app looks while an action is being watched.
    mcp.click(selector="button")
    watched = read(report)
    alone = run_alone(mcp, "quirks/footprint", lane, tmp_path)
    alone["argv"].remove("--no-sandbox")

    assert watched == alone
    assert alone["preloads"] == ["app://footprint/index.html"]
    assert alone["page"]["secure"] and alone["page"]["media"][0]
    assert alone["calls"] == 1 and alone["page"]["ipc"]["pushed"] == [{"watched": 1}]
    assert not mcp.console_logs(match="Blocked script execution")["entries"]


@pytest.mark.parametrize("lane", ["main", "older"])
def test_every_kind_of_window_runs_its_preloads_as_in_a_plain_run_and_is_followed(mcp, lane, tmp_path):
    report = tmp_path / "watched.json"
    mcp.start("quirks/preferences", lane, env={"REPORT": str(report)})
    watched = read(report)
    alone = run_alone(mcp, "quirks/preferences", lane, tmp_path)
    assert watched == alone
    assert len(alone["pages"]) == 16 and all(page["preloads"] for page in alone["pages"].values())

    scripted = {name for name, page in alone["pages"].items() if isinstance(page["seen"], list)}
    lines = [entry["text"] for entry in mcp.read_all("console_logs", "entries", match=" of #")]
    for who in ("preload", "script"):
        own = [line.split(" ", 3)[2:] for line in lines if line.startswith(who)]
        own = [(name[1:], value) for name, value in own if name[1:] in scripted]
        assert sorted(name for name, _ in own) == sorted(scripted)
        # On a loaded machine, main's receipt of a line may stand in for it.
        assert {value for _, value in own} - {"[object Object]"} == {'{at: "start"}'}
    scripts = mcp.read_all("network_requests", "requests", url="page.js")
    assert len({request["windowId"] for request in scripts}) == len(scripted) == 14
    events = mcp.read_all("timeline", "events", kinds=["window"])
    visits = {event["url"].partition("#")[2]: event["windowId"] for event in events if "url" in event}
    assert set(visits) == set(alone["pages"])
    assert [name for name in scripted if not mcp.js("return watched", windowId=visits[name])] == []
    for name in ("late-plain-http", "insecure-blank"):
        missed = mcp.fails("click", selector="#absent", windowId=visits[name], timeoutMs=1500)
        assert missed["reason"] == "no_match"
