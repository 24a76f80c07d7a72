"""Requests of windows and of main, seen and mocked, in both lanes and with private names hidden."""

import json
from collections import Counter
from pathlib import Path

import pytest

from support.client import eventually
from support.network import CLIENTS, Network

each_client = pytest.mark.parametrize("client", CLIENTS)
WORKERS = {
    "worker": "const port = globalThis.worker ??= new Worker('/worker.js'), sender = port;",
    "shared_worker": "const { port } = globalThis.shared ??= new SharedWorker('/shared.js'), sender = port;",
    "service_worker": """const port = navigator.serviceWorker;
        await port.register('/service.js'); const sender = (await port.ready).active;""",
}


@pytest.fixture(scope="module", params=["main", "older", "public"])
def running(mcp, request):
    if request.param == "public":
        return Network(mcp, "main", env={"ELECTROSCOPE_PUBLIC_API_ONLY": "1"})
    return Network(mcp, request.param)


@pytest.fixture
def net(running):
    running.mark()
    yield running
    running.mcp.network_mock(clear=True)
    running.release()


def fetch_in(mcp, worker, path):
    js = f"""{WORKERS[worker]} sender.postMessage('{path}');
        return new Promise((resolve) => {{ port.onmessage = ({{ data }}) => resolve(data); }});"""
    return mcp.js(js, timeoutMs=20_000)


def test_the_first_requests_are_there(running):
    running.since = 0
    assert running.finished("from=start")[0]["source"] == "main"
    for url, kind in (("/page?main", "document"), ("/first.js?main", "script"), ("script&main", "fetch")):
        (row,) = running.finished(url)
        assert (row["resourceType"], row["status"], row["windowId"]) == (kind, 200, running.window_id)
    assert running.details("script&main")["initiator"] == f"at {running.base}/first.js?main=:1:1"


@each_client
def test_headers_bodies_and_timing(net, client):
    got = net.request(client, "/echo", method="POST", body="héllo", headers={"x-note": "kept"})
    row = net.details("/echo")
    assert (row["method"], row["status"], row["url"]) == ("POST", 200, f"{net.base}/echo")
    assert row["source"] == ("renderer" if client == "window" else "main")
    assert row["requestHeaders"]["x-note"] == "kept"
    assert row["responseHeaders"]["content-type"] == "application/json"
    assert (row["requestBody"], row["responseBody"]) == ("héllo", got["body"])
    assert sum(row["timing"].values()) == pytest.approx(row["durationMs"], abs=0.2)
    assert not {"error", "mocked", "notes"} & set(row)


@each_client
def test_bodies_are_decompressed(net, client):
    for encoding in ("gzip", "deflate", "br"):
        net.request(client, f"/packed?as={encoding}")
        assert net.details(f"as={encoding}")["responseBody"] == "unpacked ✓"


@each_client
def test_binary_and_large_bodies_go_to_files(net, client):
    net.request(client, "/bytes?count=1024")
    row = net.details("/bytes")
    assert "responseBody" not in row
    assert Path(row["responseBodyFile"]).read_bytes() == bytes(range(256)) * 4
    net.request(client, "/text?count=2000000")
    row = net.details("/text")
    assert row["responseBody"].startswith("0123456789") and row["responseBodyBytes"] == 2_000_000
    assert Path(row["responseBodyFile"]).read_text() == "0123456789" * 200_000


@each_client
def test_failures_are_told_from_http_errors(net, client):
    for path in ("/status?is=500", "/drop", "/cut", "/status?is=204"):
        net.request(client, path)
    net.request(client, "/hold", timeout=100)
    broken = net.details("is=500")
    assert (broken["status"], broken.get("error")) == (500, None)
    assert "disk full" in broken["responseBody"]
    for path, status in (("/drop", None), ("/cut", 200), ("/hold", None)):
        (row,) = net.finished(path)
        assert row["error"] and row.get("status") == status
    assert len(net.rows(failed=True)) == 4
    assert [row["status"] for row in net.rows(failed=False)] == [204]


@pytest.mark.parametrize("client", [client for client in CLIENTS if client != "http"])
def test_a_redirect_is_a_row_per_hop(net, client):
    net.request(client, "/redirect?hops=2")
    rows = net.finished("redirect", 3)
    assert [(row["status"], row.get("error")) for row in rows] == [(302, None), (302, None), (200, None)]
    assert net.details("hops=2")["responseHeaders"]["location"] == "/redirect?hops=1"
    if client != "fetch":
        middle = net.details("hops=1")
        assert (middle["redirectedFrom"], middle["redirectedTo"]) == (rows[0]["id"], rows[2]["id"])


@each_client
def test_credentials_are_masked_unless_revealed(net, client):
    body = json.dumps({"user": "a", "password": "SECRET-password"})
    headers = {"authorization": "Bearer SECRET-bearer", "x-api-key": "SECRET-key"}
    net.request(client, "/login?access_token=SECRET-query&page=2", method="POST", body=body, headers=headers)
    masked = net.details("/login")
    assert "SECRET" not in json.dumps([masked, net.rows()])
    assert masked["url"].endswith("access_token=***&page=2")
    assert masked["requestHeaders"]["authorization"] == "Bearer ***"
    assert json.loads(masked["responseBody"]) == {"accessToken": "***", "plan": "free"}
    revealed = json.dumps(net.details("/login", reveal=True))
    for secret in ("password", "bearer", "key", "query", "token", "cookie", "too"):
        assert f"SECRET-{secret}" in revealed


@each_client
def test_a_stream_shows_what_has_come_so_far(net, client):
    if client == "window":
        net.mcp.js("fetch('/stream').then(async (response) => { for await (const _ of response.body); })")
    else:
        net.mcp.main(f"fixture.clients['{client}'](fixture.base + '/stream')")
    (row,) = eventually(lambda: net.rows("/stream"))
    eventually(lambda: net.mcp.network_request(id=row["id"]).get("responseBody") == "data: first\n\n")
    assert "durationMs" not in net.rows("/stream")[0]
    net.release()
    row = net.details("/stream")
    assert (row["responseBody"], row.get("error")) == ("data: first\n\ndata: last\n\n", None)


def test_an_address_that_fetch_refuses_is_a_row(net):
    net.mcp.main("await fetch('/relative').catch(() => {})")
    assert "Invalid URL" in net.finished("/relative")[0]["error"]


def test_a_body_that_the_page_never_reads(net):
    assert net.mcp.js("return (globalThis.unread = await fetch('/status?is=503')).status") == 503
    (row,) = net.rows("/status", failed=True)
    assert "disk full" in net.mcp.network_request(id=row["id"])["responseBody"]
    assert net.mcp.js("return unread.bodyUsed") is False


def test_forms_and_blobs(net):
    net.mcp.js("""const form = new FormData();
        form.append('password', 'SECRET'); form.append('title', 'plain');
        form.append('file', new Blob(['inside']));
        await (await fetch('/echo?form', { method: 'POST', body: form })).text();
        await (await fetch('/echo?blob', { method: 'POST', body: new Blob(['from a blob']) })).text();""")
    form = net.details("?form")["requestBody"]
    assert "plain" in form and "SECRET" not in form
    assert net.details("?blob")["requestBody"] == "from a blob"


@pytest.mark.parametrize("source", ["renderer", "main"])
def test_websocket_frames(net, source):
    (net.mcp.js if source == "renderer" else net.mcp.main)(f"""
        const socket = new WebSocket('{net.base.replace("http", "ws")}/socket');
        socket.onmessage = ({{ data }}) => data === 'hello'
          ? socket.send('{{"token":"SECRET"}}') : socket.close();
        await new Promise((resolve) => {{ socket.onclose = resolve; }});""")
    row = net.details("/socket")
    assert (row["source"], row["resourceType"], row["status"], row.get("error")) == (
        source,
        "websocket",
        101,
        None,
    )
    assert [(frame["direction"], frame["type"], frame["data"]) for frame in row["frames"]] == [
        ("received", "text", "hello"),
        ("sent", "text", '{"token":"***"}'),
        ("received", "binary", "AQID"),
    ]


def test_websocket_frames_over_an_http_upgrade(net):
    net.mcp.main("""
        const headers = { connection: 'Upgrade', upgrade: 'websocket', 'sec-websocket-key': 'a2V5' };
        await new Promise((resolve) => fixture.http.get(fixture.base + '/socket', { headers })
          .on('upgrade', (_response, socket) =>
            socket.on('close', resolve).resume().end(Buffer.from([0x88, 0]))));""")
    assert [frame["data"] for frame in net.details("/socket")["frames"]] == ["hello"]


def test_server_sent_events(net):
    net.mcp.js("""const source = new EventSource('/stream?type=text/event-stream');
        await new Promise((resolve) => { source.onmessage = resolve; }); source.close();""")
    row = net.details("/stream")
    assert ([frame["data"] for frame in row["frames"]], row.get("error")) == (["first"], None)


def test_custom_protocols(net):
    for client in ("window", "net.fetch"):
        assert net.request(client, f"app://host/{client}")["status"] == 200
        assert net.details(f"app://host/{client}")["responseBody"] == f"served app://host/{client}"


def test_a_cors_failure_says_why(net):
    net.request("window", net.base.replace("127.0.0.1", "localhost") + "/echo")
    assert "MissingAllowOriginHeader" in net.finished("/echo")[0]["error"]


@pytest.mark.parametrize(
    "how",
    [
        "location = '/file'",
        "Object.assign(document.createElement('a'), { href: '/file', download: '' }).click()",
    ],
)
def test_a_download_is_one_row(net, how):
    net.mcp.js(how)
    eventually(lambda: any(row["resourceType"] == "download" for row in net.rows("/file")))
    row = net.details("/file")
    assert (row["windowId"], row.get("error")) == (net.window_id, None)
    assert Path(row["savedTo"]).read_text() == "a,b\n1,2\n"


@pytest.mark.parametrize("worker", WORKERS)
def test_workers_are_seen_and_mocked(net, worker):
    # A shared worker takes only the rules that there were when it started.
    if worker == "shared_worker":
        net.mcp.network_mock(url="/echo?faked", status=500)
    fetch_in(net.mcp, worker, "/echo?real")
    row = net.details("/echo?real")
    assert (row["context"], json.loads(row["responseBody"])["method"]) == (worker, "GET")
    assert net.finished(".js")[0]["status"] == 200
    net.mcp.network_mock(url="/echo", body="mocked")
    assert fetch_in(net.mcp, worker, "/echo?faked") == "mocked"
    assert net.finished("/echo?faked")[0]["mocked"]


def test_each_shared_workers_script_ends(net):
    # On Electron 36, about one in 25 arrives before its worker is watched.
    for number in range(15):
        net.mcp.js(f"""const {{ port }} = new SharedWorker('/shared.js?{number}');
            port.postMessage('/echo?{number}');
            return new Promise((resolve) => {{ port.onmessage = () => resolve(); }});""")
    scripts = net.finished("/shared.js", 15)
    assert [row["status"] for row in scripts] == [200] * 15
    seen = {row["url"].partition("?")[2] for row in net.rows("/echo")}
    for row in (row for row in scripts if row["url"].partition("?")[2] not in seen):
        assert "first requests may be missing" in str(net.mcp.network_request(id=row["id"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_iframes(net, host):
    url = net.base.replace("127.0.0.1", host)
    net.mcp.js(f"document.body.appendChild(document.createElement('iframe')).src = '{url}/page?framed'")
    assert {(row["status"], row["windowId"]) for row in net.finished("framed", 3)} == {(200, net.window_id)}
    assert "Ready" in net.details("/page?framed")["responseBody"]
    net.mcp.js("document.querySelector('iframe').remove()")


@pytest.mark.parametrize("leave", ["location = '/page?next'", "window.close()"])
def test_a_body_outlives_its_page(net, leave):
    window_id = net.mcp.main("return (await fixture.open('leaving')).id", timeoutMs=20_000)
    query = f"last={window_id}"
    js = f"fetch('/hold?{query}').then((response) => response.text()).then(() => {{ {leave} }})"
    net.mcp.js(js, windowId=window_id)
    eventually(lambda: net.hits(query) and net.rows(query))
    net.mcp.js("fetch('/never')", windowId=window_id)
    net.release()
    assert net.finished("/never")[0]["error"]
    assert net.details(query)["responseBody"] == "released"
    net.mcp.main(f"require('electron').webContents.fromId({window_id})?.close()")


def test_every_request_appears_once_over_20_fresh_windows(net):
    opened = net.mcp.main(
        """const ids = [];
        const twins = `Promise.all([1, 2, 3].map(async () =>
          (await fetch('/echo?twin', { method: 'POST' })).text()))`;
        for (let index = 0; index < 20; index++) {
          const options = [{}, { partition: `fresh-${index}` }, { view: true }][index % 3];
          const contents = await fixture.open(`fresh=${index}`, options);
          const fromMain = Object.values(fixture.clients).flatMap((client) =>
            [1, 2].map(() => client(fixture.base + '/echo?twin', { method: 'POST' })));
          await Promise.all([contents.executeJavaScript(twins), ...fromMain]);
          ids.push(contents.id);
          contents.close();
        }
        return ids;""",
        timeoutMs=60_000,
    )
    rows = [row for row in net.mcp.read_all("network_requests", "requests") if row["seq"] > net.since]
    expected = Counter({(None, "/echo?twin"): 160})
    for index, window_id in enumerate(opened):
        expected[window_id, "/echo?twin"] = 3
        expected.update(
            (window_id, f"{path}fresh={index}") for path in ("/page?", "/first.js?", "/echo?from=script&")
        )
    assert Counter((row.get("windowId"), row["url"].removeprefix(net.base)) for row in rows) == expected
    assert net.hits("twin") == 220


@each_client
def test_a_mock_answers(net, client):
    net.mcp.network_mock(url="**/echo", status=418, body={"tea": "thé"}, headers={"X-Pot": "yes"})
    got = net.request(client, f"/echo?faked={client}", method="POST", body="sent")
    assert got == {"status": 418, "type": "application/json", "body": '{"tea":"thé"}'}
    row = net.details("/echo")
    assert (row["mocked"], row["status"], row["responseHeaders"]["x-pot"]) == (True, 418, "yes")
    assert (row["requestBody"], row["responseBody"]) == ("sent", got["body"])
    assert net.request(client, "/status?is=201")["status"] == 201
    assert "mocked" not in net.finished("/status")[0]
    assert net.hits(f"faked={client}") == 0


@pytest.mark.parametrize("client", ["window", "fetch", "net.request", "net.fetch"])
def test_a_mocked_redirect_is_followed(net, client):
    net.mcp.network_mock(url="/moved", status=302, headers={"Location": "/echo?arrived"})
    got = net.request(client, "/moved", method="POST", body="sent")
    assert (got["status"], json.loads(got["body"])["method"]) == (200, "GET")
    assert (net.finished("/moved")[0]["status"], net.finished("/echo?arrived")[0]["status"]) == (302, 200)
    net.mcp.network_mock(url="/round", status=307, headers={"Location": "/round"})
    assert "error" in net.request(client, "/round")


@each_client
def test_a_mock_aborts(net, client):
    net.mcp.network_mock(url="*/echo", abort=True)
    assert "error" in net.request(client, "/echo?aborted")
    (row,) = net.finished("/echo")
    assert row["mocked"] and row["error"] and not net.hits("aborted")


@each_client
def test_a_mock_delays_the_real_request(net, client):
    net.mcp.network_mock(url="/echo", delayMs=200)
    got = net.request(client, "/echo?late", method="PUT", body="sent")
    assert json.loads(got["body"]) == {"method": "PUT", "body": "sent"}
    (row,) = net.finished("/echo?late")
    assert row["mocked"] and row["durationMs"] >= 190
    net.mcp.network_mock(url="/echo", delayMs=600_000)
    assert "error" in net.request(client, "/echo?never", timeout=100)
    assert net.finished("/echo?never")[0]["error"]


def test_times_counts_windows_and_main_together(net):
    net.mcp.network_mock(url="/echo", status=202)
    rules = net.mcp.network_mock(url="/echo", status=503, times=3)["rules"]
    assert [rule["status"] for rule in rules] == [503, 202]
    assert [net.request(client, "/echo")["status"] for client in CLIENTS] == [503, 503, 503, 202, 202]
    assert [rule["hits"] for rule in net.mcp.network_mock()["rules"]] == [2]
    assert net.mcp.network_mock(url="/echo", clear=True)["rules"] == []
    assert [net.request(client, "/echo")["status"] for client in CLIENTS] == [200] * 5


def test_a_mock_stands_in_for_another_origin(net):
    net.mcp.network_mock(url="http://localhost:*/api", method="put", body="fine", times=1)
    url = net.base.replace("127.0.0.1", "localhost") + "/api"
    assert net.request("window", url, method="PUT", headers={"x-custom": "1"})["body"] == "fine"
    assert not net.hits("/api")


def test_a_mock_reaches_a_new_window(net):
    net.mcp.network_mock(url="/page", body="<!doctype html><title>Stand-in</title>")
    title = (
        "const page = await fixture.open('faked'); const title = page.getTitle(); page.close(); return title"
    )
    assert net.mcp.main(title, timeoutMs=20_000) == "Stand-in"


def test_requests_that_no_rule_takes_are_unharmed(net):
    net.mcp.network_mock(url="/elsewhere", abort=True)
    statuses = """const statuses = new Set();
        for (let count = 0; count < 60; count++) statuses.add((await fetch('/echo')).status);
        return [...statuses];"""
    assert net.mcp.js(statuses, timeoutMs=30_000) == [200]


def test_bad_input(net):
    for args in (
        {"status": 500},
        {"url": "*"},
        {"url": "api/notes", "status": 500},
        {"url": "*", "status": 99},
        {"url": "*", "status": 500, "abort": True},
        {"url": "*", "headers": {"a": "b\r\nc: d"}},
    ):
        assert net.mcp.fails("network_mock", **args)["code"] == "BAD_ARGUMENT"
    assert net.mcp.network_mock()["rules"] == []
    assert net.mcp.fails("network_request", id=10**9)["reason"] == "no_request"
    assert "other programs" in net.mcp.network_requests(url="nothing-like-it")["hint"]
