"""Electron's `net`, with its private names hidden, and as later Electrons have it."""

import json

import pytest

from support.client import FIXTURES
from support.network import Network

NEWER = {
    "NODE_OPTIONS": f"--require {json.dumps(str(FIXTURES / 'quirks/network/newer.cjs'))}",
    "ELECTROSCOPE_PUBLIC_API_ONLY": "1",
}


@pytest.fixture(scope="module")
def running(mcp):
    mcp.start("quirks/network", env=NEWER)
    return Network(mcp)


@pytest.fixture
def net(running):
    running.mark()
    yield running
    running.mcp.network_mock(clear=True)


def test_a_websocket(net):
    net.mcp.main("""
        const socket = new electron.net.WebSocket(fixture.base.replace('http', 'ws') + '/socket');
        socket.binaryType = 'blob';
        socket.addEventListener('message', ({ data }) =>
          data === 'hello' ? socket.send('hi') : socket.close());
        await new Promise((resolve) => socket.addEventListener('close', resolve));""")
    row = net.details("/socket")
    assert (row["source"], row["resourceType"], row["status"]) == ("main", "websocket", 101)
    assert "error" not in row
    assert [(frame["direction"], frame["type"], frame["data"]) for frame in row["frames"]] == [
        ("received", "text", "hello"),
        ("sent", "text", "hi"),
        ("received", "binary", "AQID"),
    ]


def test_a_refused_websocket_that_nobody_listens_to(net):
    net.mcp.main("new electron.net.WebSocket('ws://127.0.0.1:1/refused')")
    (row,) = net.finished("/refused")
    assert "1006" in row["error"] and "status" not in row


@pytest.mark.parametrize("owner", ["electron.net", "electron.session.fromPartition('other')"])
def test_a_fetch_that_makes_no_request(net, owner):
    def post(path):
        js = f"return (await {owner}.fetch(fixture.base + arg, {{ method: 'POST', body: 'sent' }})).text()"
        return net.mcp.main(js, arg=path)

    got = post("/echo?real")
    row = net.details("/echo?real")
    assert (row["status"], row["requestBody"], row["responseBody"]) == (200, "sent", got)
    net.mcp.network_mock(url="/faked", body="mocked")
    assert post("/faked") == "mocked" and net.details("/faked")["mocked"] and not net.hits("/faked")
    net.mcp.network_mock(url="/moved", status=307, headers={"Location": "/echo?arrived"})
    assert post("/moved") == got
    assert net.details("/moved")["redirectedTo"] == net.finished("/echo?arrived")[0]["id"]


def test_such_a_fetch_fails_as_others_do(net):
    net.mcp.network_mock(url="/aborted", abort=True)
    net.mcp.network_mock(url="/late", delayMs=600_000)
    for path, options in (("/aborted", {}), ("/late", {"timeout": 100}), ("/drop", {})):
        assert "error" in net.request("net.fetch", path, **options)
        assert net.finished(path)[0]["error"]


def test_a_request_given_in_parts_whose_response_is_never_read(net):
    net.mcp.main("""
        const { hostname, port } = new URL(fixture.base);
        const request = electron.net.request({ hostname, port, path: '/status?is=503', headers: { A: '1' } });
        request.setHeader('B', '2');
        request.removeHeader('A');
        request.end();""")
    row = net.details("/status")
    assert (row["url"], row["requestHeaders"]) == (f"{net.base}/status?is=503", {"b": "2"})
    assert "disk full" in row["responseBody"]


@pytest.mark.parametrize("rule", [None, {"delayMs": 1}, {"status": 307, "headers": {"Location": "/echo?on"}}])
def test_a_chunked_upload(net, rule):
    if rule:
        net.mcp.network_mock(url="/echo?chunked", **rule)
    got = net.mcp.main("""
        const request = electron.net.request({ url: fixture.base + '/echo?chunked', method: 'PUT' });
        request.chunkedEncoding = true;
        const answered = require('node:events').once(request, 'response');
        await require('node:stream/promises').pipeline(['one ', 'two'], request);
        return require('node:stream/consumers').json((await answered)[0]);""")
    assert got == {"method": "PUT", "body": "one two"}
    assert net.details("/echo?chunked")["requestBody"] == "one two"


@pytest.mark.parametrize("policy", ["manual", "followed", "error"])
def test_a_mocked_redirect_obeys_the_policy_as_a_real_one_does(net, policy):
    js = """const [path, policy] = arg;
        const redirect = policy === 'error' ? policy : 'manual';
        const request = electron.net.request({ url: fixture.base + path, redirect });
        if (policy === 'followed') request.on('redirect', () => request.followRedirect());
        return new Promise((resolve) => request.on('error', (error) => resolve(error.message))
          .on('response', (response) => resolve(response.statusCode)).end());"""
    net.mcp.network_mock(url="/moved", status=302, headers={"Location": "/redirect?hops=1"})
    real = net.mcp.main(js, arg=["/redirect?hops=2", policy])
    assert (real == 200) is (policy == "followed")
    assert net.mcp.main(js, arg=["/moved", policy]) == real
    net.finished("", 6 if policy == "followed" else 2)
