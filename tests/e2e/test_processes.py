"""Utility processes, forked children and worker threads: their output, ends, requests and messages."""

import json

import pytest

from support.client import eventually

NAMES = {"utility": "indexer", "child": "job.js", "worker": "job.js"}
each_kind = pytest.mark.parametrize("kind", NAMES)
STAY = "hear(() => {});"
BLOCK = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);"


class Jobs:
    def __init__(self, mcp):
        self.mcp = mcp
        self.since = mcp.timeline(limit=0)["cursor"]

    def main(self, js, *arg):
        return self.mcp.main(js, arg=list(arg), timeoutMs=30_000)

    def start(self, *args):
        self.main("fixture.start(...arg)", *args)

    def ask(self, *args):
        return self.main("return await fixture.ask(...arg)", *args)

    def run(self, *args):
        """To its end. Returns its exit code."""
        return self.main("return new Promise((end) => fixture.start(...arg).on('exit', end))", *args)

    def lines(self, count):
        def read():
            entries = self.mcp.console_logs(since=self.since)["entries"]
            return [entry for entry in entries if not entry["text"].startswith("[")]

        eventually(lambda: len(read()) >= count)
        return read()

    def crashes(self):
        events = self.mcp.timeline(since=self.since, kinds=["window"])["events"]
        return [event["detail"] for event in events if event["event"] == "process_crashed"]

    def messages(self, count):
        def read():
            rows = self.mcp.ipc_messages(since=self.since)["messages"]
            return [(m["direction"], m["channel"], *m["args"], m.get("windowId")) for m in rows]

        eventually(lambda: len(read()) >= count)
        return sorted(read(), key=str)

    def requests(self):
        return self.mcp.network_requests(since=self.since, source="utility")["requests"]


@pytest.fixture(scope="module", params=["main", "older"])
def running(mcp, request):
    mcp.start("quirks/processes", request.param)
    return mcp


@pytest.fixture
def jobs(running):
    yield Jobs(running)
    running.main("fixture.endAll()")


@each_kind
def test_a_job_sees_a_normal_start(jobs, kind):
    code = """tell([require.main === module, process.argv.length, process.argv[1].endsWith('job.js'),
        process.execArgv, Object.keys(process.env).filter((name) => /ELECTROSCOPE/.test(name)),
        Object.keys(require.cache).filter((file) => file.endsWith('.cjs'))]);"""
    assert jobs.ask(kind, code + STAY) == [True, 3, True, [], [], []]


@pytest.mark.parametrize(
    ("kind", "options"),
    [*((kind, {}) for kind in NAMES), ("utility", {"stdio": "pipe"}), ("child", {"silent": True})],
)
def test_lines_and_the_error_that_ends_it_are_its_own(jobs, kind, options):
    code = "console.warn('careful'); process.stdout.write('plain\\n'); throw new RangeError('Too far');"
    assert jobs.run(kind, code, options) == 1
    lines = jobs.lines(3)
    assert sorted((line["type"], line["level"], line["text"]) for line in lines) == [
        ("pageerror", "error", "Uncaught RangeError: Too far"),
        ("stderr", "warning", "careful"),
        ("stdout", "info", "plain"),
    ]
    context = "worker_thread" if kind == "worker" else None
    assert {(line["source"], line["process"], line.get("context")) for line in lines} == {
        ("utility", NAMES[kind], context)
    }
    assert jobs.crashes() == [f"{NAMES[kind]} exited with code 1"]


def test_the_app_still_reads_a_jobs_pipe(jobs):
    js = """const job = fixture.start('child', 'console.log("for main")', { silent: true });
        return String(await fixture.once(job.stdout, 'data'));"""
    assert jobs.main(js) == "for main\n"


def test_a_rejection_that_ends_a_child_is_one_line(jobs):
    assert jobs.run("child", "Promise.reject(new Error('Lost'))") == 1
    assert [line["text"] for line in jobs.lines(1)] == ["Uncaught (in promise) Error: Lost"]


def test_a_worker_that_blocks_at_once_is_heard_and_its_end_is_no_crash(jobs):
    jobs.start("worker", f"console.log('begun'); {BLOCK}")
    assert [line["text"] for line in jobs.lines(1)] == ["begun"]
    jobs.main("await fixture.jobs.pop().terminate()")
    assert jobs.crashes() == []


@pytest.mark.parametrize("kind", ["utility", "child"])
def test_a_job_that_is_killed_is_a_problem(jobs, kind):
    jobs.run(
        kind,
        "console.log('last words'); process.kill(process.pid, 'SIGKILL');",
        {"stdio": "ignore"} if kind == "utility" else {"silent": True},
    )
    assert [line["text"] for line in jobs.lines(1)] == ["last words"]
    [problem] = jobs.mcp.problems(since=jobs.since)["problems"]
    assert (problem["kind"], problem["source"]) == ("crash", "utility") and NAMES[kind] in problem["text"]


@each_kind
def test_a_job_is_in_the_scene_until_it_is_reset(jobs, kind):
    base = jobs.main("return fixture.base")
    code = f"""const look = async () => {{
          const net = process.parentPort ? require('electron').net : globalThis;
          const reaches = (client) => client.fetch('{base}/echo').then(() => true, () => false);
          const [year, zone] = [new Date().getUTCFullYear(), new Date().getTimezoneOffset()];
          tell([year, zone, await reaches(globalThis), await reaches(net)]);
        }};
        look();
        hear(look);
        setTimeout(tell, 3_600_000, 'due');"""
    told = "const job = fixture.jobs.at(-1), told = fixture.once(job, 'message');"
    again = f"{told} (job.postMessage ?? job.send).call(job, 0); return (await told)[0]"
    real = jobs.ask(kind, code)
    jobs.mcp.emulate(clock="2031-06-01T12:00", timezone="Asia/Kathmandu", offline=True)
    try:
        # Node gives a running thread no way into another zone.
        assert jobs.main(again) == [2031, real[1] if kind == "worker" else -345, False, False]
        assert jobs.ask(kind, code) == [2031, -345, False, False]
        jobs.main(f"{told} globalThis.due = told")
        jobs.mcp.emulate(advanceMs=3_600_000)
        assert jobs.main("return (await due)[0]") == "due"
    finally:
        jobs.mcp.emulate(reset=True)
    assert jobs.main(again) == [real[0], -345 if kind == "worker" else real[1], True, True]


@each_kind
def test_requests_are_seen_and_mocked_from_the_first_line(jobs, kind):
    base = jobs.main("return fixture.base")
    jobs.mcp.network_mock(url="/echo?faked", body="mocked")
    code = f"""const get = (path) => fetch('{base}' + path).then((response) => response.text());
        const old = new Promise((done) =>
          require('node:http').get('{base}/echo?faked', (response) => response.on('data', done)));
        const net = process.parentPort ? require('electron').net : globalThis;
        const chromiums = net.fetch('{base}/echo?faked').then((response) => response.text());
        Promise.all([get('/echo?faked'), old.then(String), chromiums, get('/echo?real')])
          .then((got) => {{ get('/never'); setImmediate(tell, got); }});"""
    assert jobs.ask(kind, code) == ["mocked"] * 3 + ['{"method":"GET","body":""}']
    jobs.mcp.network_mock(clear=True)
    eventually(lambda: len(jobs.requests()) == 5)
    jobs.main("fixture.endAll()")
    eventually(lambda: all("durationMs" in row for row in jobs.requests()))
    rows = jobs.requests()
    assert {row["process"] for row in rows} == {NAMES[kind]}
    assert [row.get("mocked", False) for row in rows].count(True) == 3 and "ended" in rows[-1]["error"]
    real = next(row for row in rows if row["url"].endswith("real"))
    assert jobs.mcp.network_request(id=real["id"])["responseBody"] == '{"method":"GET","body":""}'
    assert not jobs.main("return fixture.server.hits.filter((hit) => hit.includes('faked'))")


@each_kind
def test_messages_to_and_from_a_job(jobs, kind):
    js = """const job = fixture.start(arg[0], 'hear((word) => tell(word.length))');
        (job.send ?? job.postMessage).call(job, 'four');
        return (await fixture.once(job, 'message'))[0];"""
    assert jobs.main(js, kind) == 4
    assert jobs.messages(2) == [("to_main", NAMES[kind], 4, None), ("to_utility", NAMES[kind], "four", None)]


ON_PORT = "hear((_, [port]) => port.on('message', () => port.postMessage('from the job')).start())"


def test_a_port_between_a_window_and_a_utility_process(jobs):
    js = """const { port1, port2 } = new electron.MessageChannelMain();
        fixture.start('utility', arg[0]).postMessage('yours', [port1]);
        fixture.window.webContents.postMessage('port', null, [port2]);
        return (await fixture.once(electron.ipcMain, 'answered'))[1];"""
    assert jobs.main(js, ON_PORT) == "from the job"
    assert [message for message in jobs.messages(5) if message[1] == "indexer port"] == [
        ("to_renderer", "indexer port", "from the job", 1),
        ("to_utility", "indexer port", "from the window", 1),
    ]


def test_a_port_between_main_and_a_utility_process_is_listed_once(jobs):
    js = """const { port1, port2 } = new electron.MessageChannelMain();
        port2.postMessage('early');
        fixture.start('utility', arg[0]).postMessage('yours', [port1]);
        port2.start();
        await fixture.once(port2, 'message');"""
    jobs.main(js, ON_PORT)
    assert jobs.messages(3) == [
        ("to_main", "indexer port", "from the job", None),
        ("to_utility", "indexer port", "early", None),
        ("to_utility", "indexer", "yours", None),
    ]


def test_a_port_that_a_window_gives_to_main(jobs):
    assert jobs.mcp.js("return await offerPort()") == "from main"
    assert jobs.messages(3) == [
        ("to_main", "offer", None, 1),
        ("to_main", "port", "to main", 1),
        ("to_renderer", "port", "from main", 1),
    ]


def test_a_port_between_threads(jobs):
    js = """const { port1, port2 } = new MessageChannel();
        fixture.start('worker', 'hear((port) => { console.log("sent"); port.postMessage("over") })')
          .postMessage(port1, [port1]);
        await fixture.once(port2, 'message');"""
    jobs.main(js)
    assert [message[:3] for message in jobs.messages(2) if message[0] != "to_utility"] == [
        ("to_thread", "job.js port", "over")
    ]


def test_a_childs_own_children_and_workers_are_followed(jobs):
    inner = "console.log('deep'); require('node:worker_threads').parentPort.postMessage(1)"
    code = f"""const {{ Worker }} = require('node:worker_threads');
        new Worker({json.dumps(inner)}, {{ eval: true, name: 'sorter' }})
        .on('exit', () => require('node:child_process').fork(process.argv[1], ['console.log("deeper")']));"""
    assert jobs.run("child", code, {"execArgv": ["--max-old-space-size=300"]}) == 0
    assert [(line["process"], line["text"]) for line in jobs.lines(2)] == [
        ("sorter", "deep"),
        ("job.js", "deeper"),
    ]


def test_processes_lists_each_with_its_name_and_load(jobs):
    pid = jobs.ask("utility", "tell(process.pid); setImmediate(() => { for (;;); })")
    for kind in ("child", "worker"):
        jobs.ask(kind, f"tell(1); {STAY}")
    jobs.mcp.js("""const source = new Blob(['console.log("in a page"); postMessage(1)']);
        globalThis.worker = new Worker(URL.createObjectURL(source), { name: 'spelling' });
        await new Promise((done) => { worker.onmessage = done; });""")
    rows = {(row["type"], row["name"]): row for row in jobs.mcp.processes()["processes"]}
    busy, main = rows["utility", "indexer"], rows["main", "main"]
    assert busy["pid"] == pid and busy["cpuPercent"] > rows["child", "job.js"]["cpuPercent"]
    assert main["pid"] == rows["worker_thread", "job.js"]["pid"] == jobs.main("return process.pid")
    assert 20 < main["memoryMB"] < 2000
    assert rows["renderer", "Processes"]["windowId"] == rows["worker", "spelling"]["windowId"] == 1
    assert [(line["source"], line["process"]) for line in jobs.lines(1)] == [("renderer", "spelling")]
    jobs.main("process.kill(arg[0], 'SIGKILL')", pid)
