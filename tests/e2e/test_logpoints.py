"""Logpoints in a bundled, minified TypeScript app, by its own lines and names."""

import functools
import http.server
import json
import re
import threading
from pathlib import Path

import psutil
import pytest

from support.client import eventually
from support.packaging import asar
from support.shop import SHOP, line_of

TAXED = {"file": "src/cart.ts", "text": "const taxed"}


@pytest.fixture(scope="class", params=["main", "older"])
def started(mcp, request):
    return mcp.start("shop", request.param)


@pytest.fixture
def shop(mcp, started):
    yield mcp
    mcp.logpoint(clear=True)


def hits(mcp, button):
    return mcp.click(selector=button, timeoutMs=30_000)["effects"].get("hits", [])


def logged(mcp, file):
    return [hit for hit in mcp.read_all("timeline", "events", kinds=["logpoint"]) if file in hit["location"]]


def reload(mcp):
    mcp.js("document.body.id = 'old'; setTimeout(() => location.reload())")
    eventually(
        lambda: (
            mcp.call("eval_renderer", js="return document.readyState + document.body.id").get("value")
            == "complete"
        )
    )


class TestInOneRun:
    def test_a_file_that_two_processes_share(self, shop, started):
        reply = shop.logpoint(
            **TAXED, expression="({subtotal, discount, tax: rates.tax, first: items[0].name})"
        )
        line = line_of("cart.ts", "const taxed")
        bound = {(one["location"], one["source"]) for one in reply["logpoints"][0]["bound"]}
        assert bound == {(f"{SHOP / 'src' / 'cart.ts'}:{line}", source) for source in ("main", "renderer")}
        [in_page], [in_main] = hits(shop, "#add"), hits(shop, "#checkout")
        assert in_page["value"] == {"subtotal": 8, "discount": 0, "tax": 0.25, "first": "tea"}
        assert (in_main["source"], in_main["value"]["discount"]) == ("main", 4)
        assert shop.get_text(selector="#total")["text"] == "ada pays 5"
        ports = psutil.Process(shop.main("return process.pid")).net_connections()
        assert not [port for port in ports if port.status == psutil.CONN_LISTEN]

    def test_with_no_expression_it_takes_the_locals_and_the_stack(self, shop):
        shop.logpoint(file=f"cart.ts:{line_of('cart.ts', 'Tax comes')}")
        [hit] = hits(shop, "#add")
        assert hit["locals"].keys() - {"taxed"} == {"items", "discount", "subtotal"}
        assert hit["locals"]["subtotal"] == 8 * len(hit["locals"]["items"])
        assert [re.sub(r"\(.*[\\/]", "(", frame) for frame in hit["stack"]] == [
            f"totalOf (cart.ts:{line_of('cart.ts', 'const taxed')})",
            f"addTea (page.ts:{line_of('page.ts', 'show(totalOf')})",
        ]

    def test_a_preload_and_a_secret(self, shop):
        shop.logpoint(file="preload.ts", text="asked.push(channel)", expression="channel")
        shop.logpoint(file="src\\main.ts", text="account.user} pays", expression="account")
        assert [hit["value"] for hit in hits(shop, "#checkout")] == [
            "checkout",
            {"user": "ada", "apiKey": "***"},
        ]
        shop.logpoint(file="src\\main.ts", text="account.user} pays", expression="account.apiKey")
        assert hits(shop, "#checkout")[-1]["value"] == "***"
        masked, revealed = (shop.timeline(kinds=["logpoint"], reveal=one)["events"] for one in (False, True))
        assert masked[-1]["value"] == "***" != revealed[-1]["value"] and "valueName" not in revealed[-1]

    def test_a_utility_process_from_its_first_line(self, shop):
        shop.logpoint(file="indexer.ts", text="const indexed", expression="'first'")
        shop.click(selector="#index")
        shop.wait_for_selector(selector="#total:text-is('6')", timeoutMs=30_000)
        bound = shop.logpoint(file="indexer.ts", text="rankProducts(1", expression="indexed")
        assert bound["logpoints"][1]["bound"][0]["source"] == "utility"
        shop.click(selector="#index")
        eventually(lambda: len(logged(shop, "indexer.ts")) == 2)
        found = [(hit["source"], hit["value"]) for hit in logged(shop, "indexer.ts")]
        assert found == [("utility", "first"), ("utility", [{"word": "teapot"}] * 2)]

    def test_clearing_leaves_no_page_stopped_before_a_script(self, shop):
        shop.main("""const [page] = electron.webContents.getAllWebContents();
            const run = () => globalThis.enough || page.executeJavaScript("0").then(run);
            globalThis.enough = false;
            for (let count = 0; count < 20; count++) run();""")
        for _ in range(3):
            shop.logpoint(**TAXED)
            shop.logpoint(clear=True)
            assert shop.js("return 1", timeoutMs=30_000) == 1
        shop.main("globalThis.enough = true")

    def test_a_press_that_has_one_still_becomes_a_click(self, shop):
        shop.logpoint(file="page.ts", text="dataset.button", expression="press.type")
        shop.js("document.getElementById('total').textContent = ''")
        assert hits(shop, "#add")[0]["value"] == "mousedown"
        assert shop.get_text(selector="#total")["text"]

    @pytest.mark.parametrize(
        ("given", "error"),
        [
            ({"expression": "missing.name"}, "ReferenceError: missing is not defined"),
            ({"expression": "1 +"}, "SyntaxError"),
            ({"condition": "items[99].price"}, "In the condition: TypeError"),
            ({"expression": "(() => { for (;;); })()"}, "terminated"),
        ],
    )
    def test_a_failing_expression_is_a_hit_with_an_error(self, shop, given, error):
        shop.logpoint(**TAXED, **given)
        shop.click(selector="#add", timeoutMs=30_000)
        assert error in eventually(lambda: logged(shop, "cart.ts"))[-1]["error"]

    def test_a_hot_line_is_cut_off(self, shop):
        shop.logpoint(
            file="cart.ts",
            text="stock += shelf",
            expression="shelf",
            condition="shelf % 100 === 7",
            maxHits=3,
        )
        assert [hit["value"] for hit in hits(shop, "#count")] == [7, 107, 207]
        assert shop.get_text(selector="#total")["text"] == "300000"
        assert shop.logpoint()["logpoints"][0]["state"] == "spent"
        assert "inForce" not in shop.info()

    def test_it_says_why_it_has_not_bound(self, shop):
        assert "No script from nowhere.ts" in shop.logpoint(file="nowhere.ts", line=1)["summary"]
        assert "line 900 has no code" in shop.logpoint(file="cart.ts", line=900)["summary"]
        assert re.search(r"on lines \d+, \d+", shop.logpoint(file="cart.ts", text="subtotal")["summary"])
        assert shop.fails("logpoint", file="cart.ts")["code"] == "BAD_ARGUMENT"
        assert len(shop.logpoint(file="cart.ts", clear=True)["logpoints"]) == 1

    def test_first_lines_of_later_scripts_across_a_reload_and_a_restart(self, shop):
        pending = shop.logpoint(file="coupons.ts", line=1, expression="document.title")
        assert pending["logpoints"][0]["state"] == "pending"
        shop.click(selector="#coupon")
        assert eventually(lambda: logged(shop, "coupons.ts"))[0]["value"] == "Shop"
        firsts = {"page.ts": "const basket", "preload.ts": "const asked", "main.ts": "const account"}
        for file, text in firsts.items():
            shop.logpoint(file=file, text=text, expression="'first'")

        def counts():
            return [sum(hit.get("value") == "first" for hit in logged(shop, file)) for file in firsts]

        reload(shop)
        assert counts() == [1, 1, 0]
        shop.restart_app()
        shop.wait_for_selector(selector="#add")
        assert counts() == [2, 2, 1]


def test_a_server_and_a_preload_without_the_sandbox(mcp):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=SHOP)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/dist/index.html"
        mcp.start("shop", env={"SHOP_URL": url, "SHOP_SANDBOX": "0"})
        mcp.logpoint(file=str(SHOP / "src" / "page.ts"), text="basket.push", expression="basket.length")
        mcp.logpoint(file="preload.ts", text="const asked", expression="1")
        reload(mcp)
        assert [hit["value"] for hit in hits(mcp, "#add")] == [0]
        [first] = logged(mcp, "preload.ts")
        assert first["location"].endswith(f":{line_of('preload.ts', 'const asked')}")
        # As a hot update does: the same module again, under a new address.
        mcp.js("await import('./page.js?t=2')")
        assert [hit["value"] for hit in hits(mcp, "#add")] == [0]
        server.shutdown()


def test_a_plain_script_with_no_map(mcp, tmp_path):
    (tmp_path / "sums.js").write_text("exports.add = (a, b) => { const sum = a + b; return sum; };\n")
    (tmp_path / "main.js").write_text(
        "globalThis.sums = require('./sums');\n"
        "const { app, BrowserWindow } = require('electron');\n"
        "app.whenReady().then(() => new BrowserWindow().loadURL('data:,'));\n"
    )
    (tmp_path / "package.json").write_text(json.dumps({"main": "main.js"}))
    mcp.start(tmp_path)
    # The text is in a function that starts on its line.
    mcp.logpoint(file="sums.js", text="return sum")
    mcp.main("sums.add(3, 4)")
    assert [hit["locals"] for hit in logged(mcp, "sums.js")] == [{"a": 3, "b": 4, "sum": 7}]
    [bound] = mcp.logpoint(file="main.js", line=3)["logpoints"][-1]["bound"]
    assert Path(bound["location"]) == tmp_path / "main.js:3"


def test_an_asar_archive(mcp, tmp_path):
    files = {file.name: file.read_bytes() for file in (SHOP / "dist").iterdir() if file.is_file()}
    (tmp_path / "app.asar").write_bytes(asar(files))
    (tmp_path / "package.json").write_text(json.dumps({"main": "app.asar/main.js"}))
    mcp.start(tmp_path)
    mcp.logpoint(**TAXED, expression="subtotal")
    found = hits(mcp, "#add") + hits(mcp, "#checkout")
    assert [(hit["source"], hit["value"]) for hit in found] == [("renderer", 8), ("main", 8)]
    assert Path(found[0]["location"]).name == f"cart.ts:{line_of('cart.ts', 'const taxed')}"
