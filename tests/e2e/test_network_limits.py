"""Network capture under load, at its bounds, and across the app's life."""

from pathlib import Path

import pytest

from support.by_hand import started_by_hand
from support.client import eventually
from support.network import CLIENTS, Network

MB = 1024 * 1024


@pytest.fixture(scope="module")
def net(mcp):
    return Network(mcp, "main")


def test_a_flood_loses_nothing(net):
    net.mcp.js(
        """let sent = 0;
        const lane = async () => { while (sent < 2000) await (await fetch(`/echo?flood=${sent++}`)).text(); };
        await Promise.all(Array.from({ length: 6 }, lane));""",
        timeoutMs=120_000,
    )
    eventually(lambda: "durationMs" in net.rows("flood=1999")[0])
    rows = net.mcp.read_all("network_requests", "requests", url="flood=")
    assert sorted(int(row["url"].partition("flood=")[2]) for row in rows) == list(range(2000))
    assert {row["status"] for row in rows} == {200}
    assert net.details("flood=1000")["responseBody"] == '{"method":"GET","body":""}'


def test_bodies_stay_within_the_budget_and_say_so(net):
    net.mark()
    net.request("http", "/echo?oldest")
    for index in range(4):
        net.request("http", f"/text?count={17 * MB}&large={index}")
    newest = net.details("large=3")
    assert newest["responseBodyBytes"] == 17 * MB and "cut to its first" in newest["notes"][0]
    assert Path(newest["responseBodyFile"]).stat().st_size == 16 * MB
    oldest = net.details("oldest")
    assert "responseBody" not in oldest and "memory budget" in oldest["notes"][0]
    assert oldest["responseHeaders"]["content-type"] == "application/json"


@pytest.mark.parametrize("client", ["window", "fetch", "http", "net.fetch"])
def test_large_bodies_are_whole_each_time(net, client):
    net.mark()
    for turn in range(2):
        net.request(client, f"/bytes?count={3 * MB}&turn={turn}")
        kept = Path(net.details(f"turn={turn}")["responseBodyFile"]).read_bytes()
        assert kept == bytes(range(256)) * (3 * MB // 256)


def test_a_large_body_outlives_a_main_that_exits_on_it(net):
    net.mark()
    js = "await fixture.clients.http(fixture.base + arg); electron.app.exit()"
    net.mcp.call("eval_main", js=js, arg=f"/text?count={3 * MB}")
    eventually(lambda: "app_exited" in str(net.mcp.timeline(kinds=["window"], since=net.since)))
    net.mcp.restart_app()
    net.base = eventually(lambda: net.mcp.main("return fixture.base"))
    assert Path(net.details("/text")["responseBodyFile"]).stat().st_size == 3 * MB


def test_rules_and_rows_outlive_a_restart_and_rows_the_app(net):
    net.mark()
    net.request("fetch", "/echo?before")
    net.mcp.main("fixture.clients.http(fixture.base + '/hold')")
    net.mcp.network_mock(url="/echo?from=script*", status=503)
    net.mcp.restart_app()
    assert net.finished("from=script")[0]["status"] == 503
    assert "stopped" in net.finished("/hold")[0]["error"]
    net.mcp.stop_app()
    assert net.details("?before")["responseBody"] == '{"method":"GET","body":""}'
    assert net.mcp.fails("network_mock", url="*", abort=True)["code"] == "NOT_RUNNING"


@pytest.mark.parametrize("agent", [False, True])
def test_an_attached_app(mcp, agent, tmp_path):
    mcp.stop_app()
    with started_by_hand("quirks/network", "older", tmp_path) as (_app, cdp_url, inspect_url):
        mcp.attach_app(cdpUrl=cdp_url, inspectUrl=inspect_url if agent else None)
        net = Network(mcp)
        hint = mcp.network_mock(url="/echo?faked", status=418)["hint"]
        assert ("No agent" in hint, "before attach_app" in hint) == (not agent, agent)
        for client in CLIENTS if agent else ["window"]:
            net.mark()
            assert [net.request(client, path)["status"] for path in ("/echo?real", "/echo?faked")] == [
                200,
                418,
            ]
            assert '"GET"' in net.details("?real")["responseBody"] and net.finished("?faked")[0]["mocked"]
        if not agent:
            assert mcp.fails("network_requests", source="main")["reason"] == "no_agent"
        mcp.stop_app()
