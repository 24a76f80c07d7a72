"""The socket of a real server, with Notes behind it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys

import jsonschema
import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from electroscope.electron.driver import node
from electroscope.features import TOOLS
from electroscope.frontends.servers.peer import MAX_CALLS
from electroscope.frontends.servers.socket import MAX_FRAME
from support import client as mcp_client
from support.client import ROOT, eventually
from support.rpc import cli, notes_args, private_environment, rpc_client, serve


def request(method, params=None, **more):
    return {"jsonrpc": "2.0", "method": method, "params": params or {}, **more}


def refusal(url, **options):
    with pytest.raises(InvalidStatus) as refused:
        connect(url, proxy=None, **options)
    return refused.value.response.status_code


def test_standard_errors_leave_the_connection_usable(rpc):
    for sent, number, code in [
        ('{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]', None, -32700),
        ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, None, -32600),
        ([], None, -32600),
        ("[" * 100_000, None, -32600),
        (request("foobar", id="1"), "1", -32601),
        (request("foo\ud800", id=1), 1, -32601),
        (request("get_text", ["#status"], id=2), 2, -32602),
        (request("subscribe", {"kinds": ["gossip"]}, id=3), 3, -32602),
        (request("batch", {"steps": [{"tool": "foobar"}]}, id=4), 4, -32602),
    ]:
        response = rpc.exchange(sent)
        assert (response["id"], response["error"]["code"]) == (number, code)
        assert response["error"]["data"]["hint"]
    assert rpc.call("info")["title"] == "Notes"


@pytest.mark.parametrize("number", [0, -1, 1.5, 2**70, "", "é", None])
def test_every_kind_of_id(rpc, number):
    assert rpc.exchange(request("wait", {"ms": 0}, id=number)) == {
        "jsonrpc": "2.0",
        "id": number,
        "result": {"ok": True},
    }


def test_a_batch_answers_all_but_its_notifications(rpc):
    rpc.socket.send(json.dumps([request("foobar"), request("wait", {"ms": 0})]))
    rpc.socket.send(json.dumps(request("eval_main", {"js": "globalThis.told = true"})))
    sent = [
        request("eval_main", {"js": "return told"}, id="1"),
        request("info"),
        {"foo": "boo"},
        request("x", id=5),
    ]
    first, second, third = rpc.exchange(sent)
    assert first == {"jsonrpc": "2.0", "id": "1", "result": {"ok": True, "value": True}}
    assert [(r["id"], r["error"]["code"]) for r in (second, third)] == [(None, -32600), (5, -32601)]


def test_a_long_wait_blocks_nothing_and_can_be_cancelled(rpc):
    waiting = rpc.send("wait_for_selector", selector="#never", timeoutMs=600_000)
    assert rpc.call("console_logs", match="is starting")["total"] == 1
    rpc.call("hover", selector="#title")
    assert not rpc.answered(waiting)
    assert rpc.call("rpc.cancel", id=str(waiting))["cancelled"] is False
    assert rpc.call("rpc.cancel", id=waiting)["cancelled"] is True
    assert rpc.response(waiting)["error"]["data"]["reason"] == "cancelled"


def test_input_keeps_its_order_across_batches_and_single_calls(rpc):
    rpc.send("type", selector="#search", text="")
    rpc.socket.send(json.dumps([request("press", {"key": key}) for key in "abc"]))
    rpc.send("press_sequence", text="de", delayMs=50)
    rpc.call("press", key="f")
    assert rpc.call("get_value", selector="#search")["value"] == "abcdef"
    rpc.call("clear_input", selector="#search")


def test_a_client_that_leaves_gives_up_its_turn_but_its_notifications_run(served, rpc):
    with served.client() as leaving:
        leaving.send("click", selector="#never", timeoutMs=600_000)
        leaving.socket.send(json.dumps(request("type", {"selector": "#body", "text": "left behind"})))
        leaving.call("wait", ms=0)
    rpc.call("hover", selector="#title")
    assert rpc.call("get_value", selector="#body")["value"] == "left behind"


def test_calls_past_the_limit_are_refused(rpc):
    for _ in range(MAX_CALLS // 1000):
        rpc.socket.send(json.dumps([request("wait", {"ms": 600_000}, id="held")] * 1000))
    assert rpc.error("info")["data"]["reason"] == "too_many_calls"
    assert rpc.call("rpc.cancel", id="held")["cancelled"]
    assert [len(rpc.receive()) for _ in range(MAX_CALLS // 1000)] == [1000] * (MAX_CALLS // 1000)
    assert rpc.call("info")["title"] == "Notes"


def test_a_frame_past_the_limit_closes_only_its_own_connection(served, rpc):
    with served.client() as large, pytest.raises(ConnectionClosed) as closed:
        large.exchange(" " * (MAX_FRAME + 1))
    assert closed.value.rcvd.code == 1009 and str(MAX_FRAME) in closed.value.rcvd.reason
    assert (
        rpc.call("eval_main", js="return arg.length", arg="x" * (MAX_FRAME - 200))["value"] == MAX_FRAME - 200
    )


def test_a_picture_comes_with_the_result(rpc):
    [image] = rpc.call("screenshot", inline=True)["images"]
    assert (image["mimeType"], image["data"][:5]) in [("image/png", "iVBOR"), ("image/jpeg", "/9j/4")]


def test_a_subscriber_sees_what_another_client_does(served, rpc):
    with served.client() as watcher:
        cursor = watcher.call("subscribe", kinds=["action", "console"])["cursor"]
        rpc.call("hover", selector="#share")
        rpc.call("eval_renderer", js="console.log('seen')")
        events = watcher.until(lambda event: event.get("text") == "seen")
        assert {event["kind"] for event in events} == {"action", "console"}
        assert [e["args"] for e in events if e["kind"] == "action"] == [{"selector": "#share"}]

        watcher.call("unsubscribe")
        rpc.call("eval_renderer", js="console.log('missed')")
        eventually(lambda: watcher.call("console_logs", match="missed")["total"])
        assert not [n for n in watcher.notifications if n["params"].get("text") == "missed"]

        assert "result" in watcher.exchange(request("subscribe", {"since": cursor}, id="again"))
        assert "seen" in [event.get("text") for event in watcher.until(lambda e: e.get("text") == "missed")]


def test_what_ends_late_is_followed_by_an_update(rpc):
    rpc.call("subscribe", kinds=["action"])
    clicking = rpc.send("click", selector="#never", timeoutMs=600_000)
    begun = rpc.until(lambda event: event["tool"] == "click")[-1]
    rpc.call("rpc.cancel", id=clicking)
    ended = rpc.until(lambda event: event["seq"] == begun["seq"], "update")[-1]
    assert "durationMs" not in begun and ended["durationMs"] > 0


def test_a_slow_subscriber_alone_loses_events_and_is_told_how_many(served, rpc):
    rounds, lines = 7, 25
    narrow = socket.create_connection(("127.0.0.1", served.port))
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 256 * 1024)
    with served.client(sock=narrow, max_queue=1, close_timeout=0.1) as slow:
        for client in (slow, rpc):
            client.call("subscribe", kinds=["console"])
        seen = []
        for turn in range(rounds):
            flood = f"for (let n = 0; n < {lines}; n++) process.stdout.write('x'.repeat(100000) + '\\n')"
            rpc.call("eval_main", js=f"{flood}; console.log('round {turn}')")
            seen += rpc.until(lambda event, turn=turn: event.get("text") == f"round {turn}")
        late = slow.until(lambda event: event.get("seq") == seen[-1]["seq"])
    assert len(seen) >= rounds * lines and all(event["kind"] == "console" for event in seen)
    lost = sum(event["dropped"] for event in late if event["kind"] == "dropped")
    assert lost > 0 and lost + sum(event["kind"] == "console" for event in late) == len(seen)
    rpc.call("console_logs", match="xxxx", clear=True, limit=0)


def test_discover_describes_every_tool_as_it_answers(rpc):
    document = rpc.call("rpc.discover")
    assert set(document) == {"openrpc", "info", "methods"} and document["info"]["version"]
    methods = {method["name"]: method for method in document["methods"]}
    assert set(methods) == {*TOOLS, "subscribe", "unsubscribe", "rpc.cancel"}
    assert '"$ref"' not in json.dumps(document)
    for method in methods.values():
        required = [param["required"] for param in method["params"]]
        assert method["description"] and required == sorted(required, reverse=True)
        for described in (*method["params"], method["result"]):
            jsonschema.Draft7Validator.check_schema(described["schema"])
    for tool, params in {
        "get_text": {"selector": "#absent"},
        "hover": {"selector": "#title"},
        "windows_list": {},
        "console_logs": {},
        "subscribe": {},
    }.items():
        jsonschema.validate(rpc.call(tool, **params), methods[tool]["result"]["schema"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"ok": True, "exists": "yes"}, methods["get_text"]["result"]["schema"])


def test_only_the_token_lets_in_and_never_from_a_page(served):
    url, token = served.url, served.token
    assert refusal(url) == 401
    for wrong in (token[:-1], token + "0", "", "%C3%A9"):
        assert refusal(f"{url}/?token={wrong}") == 401
        assert refusal(url, additional_headers={"Authorization": f"Bearer {wrong}"}) == 401
    for origin in (url.replace("ws", "http"), "null", ""):
        assert refusal(f"{url}/?token={token}", additional_headers={"Origin": origin}) == 403
    with connect(f"{url}/?token={token}", proxy=None) as admitted:
        admitted.send(json.dumps(request("wait", {"ms": 0}, id=1)))
        assert json.loads(admitted.recv())["result"] == {"ok": True}


def listening(pid):
    # On Windows, a virtual environment's python.exe only starts the real one.
    family = [psutil.Process(pid), *psutil.Process(pid).children()]
    return [tuple(c.laddr) for one in family for c in one.net_connections() if c.status == psutil.CONN_LISTEN]


def test_it_listens_on_loopback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        taken = cli(tmp_path, "serve", "--port", port)
        assert taken.returncode == 1 and f"port {port}" in taken.stderr and "Traceback" not in taken.stderr
    with serve(tmp_path, "--port", str(port)) as server:
        # The next app's agent link may be open too.
        addresses = listening(server.process.pid)
        assert ("127.0.0.1", port) in addresses and {host for host, _ in addresses} == {"127.0.0.1"}
        [file] = (tmp_path / "state" / "servers").iterdir()
        assert str(port) in file.read_text()


@pytest.mark.only_on("linux", "darwin")
def test_it_keeps_its_address_private_until_it_ends(tmp_path):
    with serve(tmp_path) as server:
        [file] = (tmp_path / "state" / "servers").iterdir()
        assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0 and server.process.stdout.read() == b""
        assert not file.exists()


def test_the_socket_is_off_unless_asked_for(tmp_path):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": private_environment(tmp_path)}
    with subprocess.Popen(mcp_client.SERVER, cwd=tmp_path, **options) as process:
        process.stdin.write(json.dumps(request("ping", id=1)).encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == 1
        assert listening(process.pid) == [] and not (tmp_path / "state").exists()


def test_listen_shares_the_mcp_hosts_app(tmp_path):
    with mcp_client.connect(tmp_path, "--listen", env=private_environment(tmp_path)) as mcp:
        started = mcp.start_app(**notes_args(tmp_path))
        [file] = (tmp_path / "state" / "servers").iterdir()
        address = json.loads(file.read_text())
        with rpc_client(address["url"], address["token"]) as client:
            assert client.call("eval_main", js="return process.pid")["value"] == started["pid"]
        assert cli(tmp_path, "call", "type", "--selector", "#search", "--text", "both").returncode == 0
        assert mcp.get_value(selector="#search")["value"] == "both"
    eventually(lambda: not file.exists())


@pytest.mark.parametrize(("language", "name"), [("js", "client.mjs"), ("python", "client.py")])
def test_the_client_in_the_docs(served, tmp_path, language, name):
    [source] = re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs/socket.md").read_text("utf-8"), re.DOTALL
    )
    (tmp_path / name).write_text(source, "utf-8")
    env = {**os.environ, "ELECTROSCOPE_URL": served.url, "ELECTROSCOPE_TOKEN": served.token}
    command = [node() if language == "js" else sys.executable, tmp_path / name]
    printed = subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert printed.splitlines()[0] == "Notes" and "hello from the socket" in printed.splitlines()
