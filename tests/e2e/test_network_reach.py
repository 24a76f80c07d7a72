"""A rule holds for every client and from the first request, or the reply says where it does not."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.client import eventually
from support.network import Network

each_client = pytest.mark.parametrize(
    "client", ["undici.fetch", "undici.Client", "http with no agent", "http2"]
)
SERVICE_WORKER = b"const first = fetch('/api/worker'); onfetch = (event) => event.waitUntil(first);"


class Outside(BaseHTTPRequestHandler):
    """A server that outlives the app."""

    def do_GET(self):
        self.server.hits.append(self.path)
        self.send_response(200)
        self.send_header("content-type", "text/javascript" if self.path == "/worker.js" else "text/html")
        self.end_headers()
        self.wfile.write(SERVICE_WORKER if self.path == "/worker.js" else b"<p>Outside")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def outside():
    with ThreadingHTTPServer(("127.0.0.1", 0), Outside) as server:
        server.hits, server.base = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module", params=["main", "older"])
def running(mcp, request, outside):
    return Network(mcp, request.param, env={"FIRST_REQUEST": f"{outside.base}/api/first"})


@pytest.fixture
def net(running):
    running.mark()
    yield running
    running.mcp.network_mock(clear=True)


@each_client
def test_a_request_is_seen(net, client):
    got = net.request(client, "/echo", method="POST", body="héllo", headers={"x-note": "kept"})
    row = net.details("/echo")
    assert (row["source"], row["status"], row.get("error")) == ("main", 200, None)
    assert (row["requestHeaders"]["x-note"], row["requestBody"], row["responseBody"]) == (
        "kept",
        "héllo",
        got["body"],
    )


@each_client
def test_a_rule_answers_and_aborts(net, client):
    net.mcp.network_mock(url="/echo", status=418, body={"tea": "thé"})
    got = net.request(client, "/echo?faked", method="POST", body="sent")
    assert got == {"status": 418, "type": "application/json", "body": '{"tea":"thé"}'}
    row = net.details("/echo")
    assert (row["mocked"], row["requestBody"], row["responseBody"]) == (True, "sent", got["body"])
    net.mcp.network_mock(url="/echo", abort=True)
    assert "error" in net.request(client, "/echo?faked&aborted")
    assert net.finished("aborted")[0]["error"] and not net.hits("faked")


@each_client
def test_a_rule_delays(net, client):
    net.mcp.network_mock(url="/echo", delayMs=100)
    got = net.request(client, "/echo?late", method="PUT", body="sent")
    assert json.loads(got["body"]) == {"method": "PUT", "body": "sent"}
    assert net.finished("late")[0]["mocked"] and net.mcp.network_mock()["rules"][0]["hits"] == 1
    net.mcp.network_mock(url="/echo", delayMs=600_000)
    assert "error" in net.request(client, "/echo?never", timeout=100)
    assert net.finished("never")[0]["error"] and not net.hits("never")


def test_a_delay_outlasts_a_kept_alive_connection(net):
    net.request("http", "/linger")
    net.mcp.network_mock(url="/echo", delayMs=600_000)
    net.mcp.main("fixture.late = fixture.clients.http(fixture.base + '/echo')")
    eventually(lambda: any(row.get("mocked") for row in net.rows("/echo")))
    net.release()
    net.mcp.network_mock(clear=True)
    assert net.mcp.main("return (await fixture.late).status") == 200


@pytest.mark.parametrize("client", ["window", "net.fetch"])
def test_a_rule_stands_in_for_a_protocol_handler(net, client):
    assert "hint" not in net.mcp.network_mock(url="app://host/api/*", status=201, body="mocked", times=1)
    assert [net.request(client, f"app://host/api/{n}")["body"] for n in (1, 2)] == [
        "mocked",
        "served app://host/api/2",
    ]
    assert [(row["status"], row.get("mocked")) for row in net.finished("app://", 2)] == [
        (201, True),
        (200, None),
    ]
    net.mcp.network_mock(url="app://host/*", delayMs=1)
    assert net.request(client, "app://host/late")["body"] == "served app://host/late"
    assert net.mcp.network_mock()["rules"][0]["hits"] == 1
    net.mcp.network_mock(url="app://host/*", abort=True)
    assert "error" in net.request(client, "app://host/gone")


def test_a_windows_request_is_counted_once(net):
    net.mcp.network_mock(url="*", delayMs=1)
    assert net.request("window", "/echo")["status"] == 200
    assert net.mcp.network_mock()["rules"][0]["hits"] == 1


def test_the_reply_says_what_a_rule_does_not_reach(net):
    assert "file:" in net.mcp.network_mock(url="file:///*", abort=True)["hint"]
    net.mcp.js("""const socket = new WebSocket(location.origin.replace('http', 'ws') + '/live');
        await new Promise((done) => { socket.onmessage = done; });""")
    eventually(lambda: net.rows("/live"))
    assert "ws:" in net.mcp.network_mock(url="*/live", abort=True)["hint"]
    net.mcp.network_mock(clear=True)
    net.mcp.js("""const { port } = globalThis.shared = new SharedWorker('/shared.js');
        await new Promise((done) => { port.onmessage = done; port.postMessage('/echo'); });""")
    assert "shared.js" in net.mcp.network_mock(url="/echo", abort=True)["hint"]


def test_a_rule_holds_for_the_first_request_of_main_and_of_a_service_worker(net, outside):
    mcp = net.mcp
    go = "await electron.webContents.fromId(1).loadURL(arg)"
    mcp.main(go, arg=outside.base)
    mcp.js("await navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready")
    eventually(lambda: {"/api/first", "/api/worker"} <= set(outside.hits))
    mcp.network_mock(url="/api/*", body="mocked")
    outside.hits.clear()
    mcp.restart_app()
    assert mcp.main("return (await fixture.first).body") == "mocked"
    assert mcp.info()["inForce"] == ["network_mock any method /api/*"]
    mcp.main(go, arg=outside.base)
    eventually(lambda: mcp.network_mock()["rules"][0]["hits"] == 2 or "/api/worker" in outside.hits)
    assert not [hit for hit in outside.hits if "/api/" in hit]
