"""What outlasts a run: rules across a restart but not a detach, and the message that ends main."""

from support.by_hand import started_by_hand
from support.client import eventually


def invoke(mcp, *args):
    return mcp.js("return await ipc.invoke(...arg).catch((error) => error.message)", arg=list(args))


def test_a_rule_holds_from_the_first_message_after_a_restart_and_a_crash_keeps_its_cause(mcp):
    mcp.start("quirks/ipc")
    mcp.main("return await globalThis.first")
    mcp.ipc_mock(channel="same", value="mocked", times=5)
    invoke(mcp, "same")
    since = mcp.ipc_messages(limit=0)["cursor"]
    mcp.restart_app()
    assert mcp.info()["inForce"] == ["ipc_mock same"]
    mcp.main("await globalThis.first; await globalThis.open(1)")
    results = [row["result"] for row in mcp.ipc_messages(since=since, channel="same")["messages"]]
    assert results == ["mocked"] * 4 + ["answer"] * 2 and "inForce" not in mcp.info()
    mcp.call("eval_renderer", js="ipc.send('crash', 7)")
    assert eventually(lambda: mcp.ipc_messages(channel="crash")["messages"])[0]["args"] == [7]


def test_both_kinds_of_rule_end_with_a_detach_and_a_hang_keeps_its_cause(mcp, tmp_path):
    mcp.stop_app()
    with started_by_hand("quirks/ipc", "main", tmp_path) as (app, cdp_url, inspect_url):
        mcp.attach_app(cdpUrl=cdp_url, inspectUrl=inspect_url)
        mcp.main("""await globalThis.first;
            const server = require('node:http').createServer((_, response) => response.end('real'));
            await new Promise((done) => server.listen(0, '127.0.0.1', done));
            globalThis.get = async () => (await fetch(`http://127.0.0.1:${server.address().port}/api`)).text();
            await get();""")
        mcp.network_mock(url="/api", body="mocked")
        for channel in ("add", "unbuilt"):
            mcp.ipc_mock(channel=channel, value="mocked")
        assert invoke(mcp, "add") == invoke(mcp, "unbuilt") == mcp.main("return await get()") == "mocked"
        mcp.ipc_mock(channel="who", delayMs=600_000)
        mcp.js("globalThis.late = ipc.invoke('who'); await ipc.invoke('add')")
        mcp.stop_app()
        mcp.attach_app(cdpUrl=cdp_url, inspectUrl=inspect_url)
        assert (invoke(mcp, "add", 1, 2), mcp.js("return await late"), mcp.main("return await get()")) == (
            3,
            1,
            "real",
        )
        assert "No handler" in invoke(mcp, "unbuilt")
        mcp.call("eval_renderer", js="ipc.send('hang', 7)", timeoutMs=1000)
        assert eventually(lambda: mcp.ipc_messages(channel="hang")["messages"])[0]["args"] == [7]
        app.kill()
        mcp.stop_app()
