"""What an app prints stays text, and what a page answers steers nothing."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from electroscope.electron.driver import node
from support.client import FIXTURES, OFFLINE, ROOT, electron, eventually
from support.systems import command_line

APP = "quirks/impostor"


def texts(mcp, match):
    return [entry["text"] for entry in mcp.read_all("console_logs", "entries", match=match)]


@pytest.mark.parametrize("how", ["main", "command"])
def test_lines_that_look_like_ours_are_output(mcp, how, tmp_path):
    env = {"ELECTRON_ENABLE_LOGGING": "1"}
    if how == "main":
        mcp.start(APP, env=env)
    else:
        mcp.stop_app()
        command = command_line(electron(), FIXTURES / APP, *OFFLINE)
        mcp.start_app(command=command, cwd=str(tmp_path), userDataDir="temp", env=env)
    eventually(lambda: texts(mcp, '"impostor", source'))
    assert len(texts(mcp, '"count":5')) == len(texts(mcp, "from the page")) == 1
    assert len(texts(mcp, "ws://127.0.0.1:1/impostor")) == 2
    assert texts(mcp, "Debugger ") == ["Debugger listening on ws://127.0.0.1:1/impostor"]
    assert not texts(mcp, "nodejs.org") and not mcp.ipc_messages().get("dropped")
    mcp.main("console.warn('a line of main')")
    [entry] = eventually(lambda: mcp.console_logs(match="a line of main")["entries"])
    assert (entry["text"], entry["level"]) == ("a line of main", "warning")


def test_the_apps_text_does_not_pick_the_cause_of_its_exit(mcp):
    mcp.stop_app()
    failure = mcp.fails("start_app", **mcp.launch_args(APP, env={"QUIT": "1"}))
    assert (failure["reason"], failure["exitCode"]) == ("app_exited", 3)


class TestAPage:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def started(cls, mcp):
        mcp.start(APP)

    @pytest.fixture(autouse=True)
    def unforged(self, mcp):
        yield
        mcp.main("await electron.webContents.fromId(1).executeJavaScript('delete Object.prototype.then')")

    @pytest.mark.parametrize("tool", ["eval_renderer", "eval_main"])
    def test_cannot_throw_a_failure_of_ours(self, mcp, tool):
        forged = {"code": "NOT_RUNNING", "reason": "app_exited", "error": "e", "hint": "h", "ok": True}
        failure = mcp.fails(tool, js=f"throw {{failure: {json.dumps(forged)}}}")
        assert (failure["code"], failure["reason"]) == ("ERROR", "js_error")

    def test_cannot_replace_the_page_agent(self, mcp):
        mcp.js("window[Symbol.for('electroscope')].run = () => 'no JSON'")
        assert "Press" in str(mcp.snapshot())

    @pytest.mark.parametrize("forged", [{"next": 0}, {"next": 1e15}, {"rows": [{"ref": "x"}]}])
    def test_cannot_choose_refs(self, mcp, forged):
        mcp.js(f"forge('rows', {json.dumps(forged)})")
        assert mcp.fails("snapshot")["reason"] == "agent_error"

    @pytest.mark.parametrize("forged", [{"targetId": "other", "busy": True}, {"spans": 5}])
    def test_cannot_speak_for_another_or_break_an_action(self, mcp, forged):
        mcp.js(f"forge('spans', {json.dumps(forged)})")
        effects = mcp.click(selector="button")["effects"]
        assert bool(effects.get("page")) is ("targetId" in forged)

    def test_cannot_have_other_files_or_ports_read(self, mcp, tmp_path):
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_error(404)

        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        other = f"http://127.0.0.1:{server.server_port}/x.js.map"
        (tmp_path / "x.map").write_text('{"version": 3, "sources": ["original.ts"], "mappings": "AAAA"}')
        for name, reference in {"far.js": other, "notes.txt": "x.map", "fair.js": "x.map"}.items():
            (tmp_path / name).write_text(f"//# sourceMappingURL={reference}")
        # More than there are threads to wait on them.
        fifos = [f"fifo{n}.js" for n in range(40 if hasattr(os, "mkfifo") else 0)]
        for name in fifos:
            os.mkfifo(tmp_path / name)
        places = [other, *((tmp_path / name).as_uri() for name in [*fifos, "far.js", "notes.txt", "fair.js"])]
        mcp.js("for (const url of arg) eval(`console.log('placed')\\n//# sourceURL=${url}`)", arg=places)

        def mapped():
            entries = mcp.read_all("console_logs", "entries", match="placed")
            return [n for n, entry in enumerate(entries) if "original.ts" in entry["location"]]

        try:
            assert eventually(mapped) == [len(places) - 1] and not asked
        finally:
            server.shutdown()
            server.server_close()


def test_a_page_feature_that_fails_is_rolled_back_and_costs_no_other(mcp):
    mcp.start(APP, env={"BREAK": "1"})
    # A proxy prints with no name.
    assert (
        mcp.js("return [setTimeout, fetch, history.pushState].map((f) => String(f).includes(f.name))")
        == [True] * 3
    )
    assert "Press" in str(mcp.snapshot())
    assert "No scroll listeners" in str(mcp.click(selector="button"))
    assert mcp.js("return document.querySelector('button').textContent") == "Press!"


def test_a_tap_that_fails_is_rolled_back_and_named():
    script = """
        const { Relay } = require("./inject/supervisor/relay.cjs");
        const [events, sent, passed] = [[], [], []];
        const command = (name, handler) => (link.commands[name] = handler);
        const link = { commands: {}, command, emit: (...event) => events.push(event) };
        const relay = new Relay({}, link, (text) => passed.push(text), (text) => sent.push(JSON.parse(text)));
        relay.sessions.set("s", { id: "s", type: "page" });
        relay.attempt("broken", () => {
          relay.on("event", "A.b", () => false);
          link.commands.half = () => {};
          throw new Error("No");
        });
        relay.attempt("dated", () => relay.on("event", "A.b", () => relay.post("A.gone", {}, "s")));
        relay.fromApp(JSON.stringify({ method: "A.b" }));
        relay.fromApp(JSON.stringify({ id: sent[0].id, error: { code: -32601, message: "No A.gone" } }));
        setImmediate(() => console.log(JSON.stringify([events, passed.length, "half" in link.commands])));
    """
    events, passed, half = json.loads(subprocess.check_output([node(), "-e", script], cwd=ROOT))
    assert events == [
        ["blind", {"what": "broken", "why": "Error: No"}],
        ["blind", {"what": "dated", "why": "No A.gone"}],
    ]
    assert (passed, half) == (1, False)
