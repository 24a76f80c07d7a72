"""The HAR file against the 1.2 format, and the HTML report in a real window."""

import base64
import datetime
import json
from pathlib import Path

import pytest

from support.network import Network

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!-- $data"
NUMBER = (int, float)
HEAD = {"httpVersion": str, "cookies": list, "headers": list, "headersSize": int, "bodySize": int}
# Each object's required fields with their types, and its optional ones.
HAR = {
    "entry": (
        {
            "startedDateTime": str,
            "time": NUMBER,
            "request": dict,
            "response": dict,
            "cache": dict,
            "timings": dict,
        },
        {"pageref", "serverIPAddress", "connection"},
    ),
    "request": ({"method": str, "url": str, "queryString": list, **HEAD}, {"postData"}),
    "response": ({"status": int, "statusText": str, "content": dict, "redirectURL": str, **HEAD}, set()),
    "postData": ({"mimeType": str, "text": str}, set()),
    "content": ({"size": int, "mimeType": str}, {"compression", "text", "encoding"}),
    "timings": ({"send": NUMBER, "wait": NUMBER, "receive": NUMBER}, {"blocked", "dns", "connect", "ssl"}),
    "pair": ({"name": str, "value": str}, set()),
}


def check(kind, value):
    required, optional = HAR[kind]
    for name, wanted in required.items():
        assert isinstance(value[name], wanted), (kind, name)
    assert {name for name in value if not name.startswith("_")} <= {*required, *optional, "comment"}
    for name, inner in value.items():
        if name in HAR:
            check(name, inner)
        for pair in inner if name in ("headers", "cookies", "queryString") else ():
            check("pair", pair)


@pytest.fixture(scope="module")
def files(mcp):
    """What one busy run exports."""
    net = Network(mcp, "main")
    body = json.dumps({"password": "SECRET-password"})
    net.request("window", "/login?token=SECRET-query", method="POST", body=body)
    for path in ("/bytes?count=256", "/redirect?hops=1", "/drop", "/status?is=500"):
        net.request("window", path)
    net.request("http", "/packed?as=br", headers={"authorization": "Bearer SECRET-bearer"})
    net.request("fetch", "/echo?markup", method="POST", body=MARKUP)
    mcp.js(
        f"""console.log({json.dumps(MARKUP)}); console.log({{ apiKey: 'SECRET-logged' }}); fetch('/hold');
        document.body.insertAdjacentHTML('beforeend', '<input id=password>');
        await new Promise((resolve) => {{ new WebSocket('ws://' + location.host).onmessage = resolve; }});"""
    )
    mcp.type(selector="#password", text="SECRET-typed")
    mcp.screenshot(name="signed-in")
    return {
        "rows": net.rows(),
        "revealed": Path(mcp.export(format="har", reveal=True)["path"]),
        **{kind: Path(mcp.export(format=kind)["path"]) for kind in ("har", "html", "pytest")},
    }


def test_the_archive_is_har_1_2(files):
    log = json.loads(files["har"].read_text(encoding="utf-8"))["log"]
    assert log["version"] == "1.2" and set(log["creator"]) == {"name", "version"}
    assert sorted(entry["request"]["url"] for entry in log["entries"]) == sorted(
        row["url"] for row in files["rows"]
    )
    for entry in log["entries"]:
        check("entry", entry)
        assert datetime.datetime.fromisoformat(entry["startedDateTime"]).tzinfo
        spent = [ms for name, ms in entry["timings"].items() if ms != -1 and name != "ssl"]
        assert min(spent) >= 0 and sum(spent) == pytest.approx(entry["time"], abs=0.01)

    def entry(url):
        return next(entry for entry in log["entries"] if url in entry["request"]["url"])

    assert base64.b64decode(entry("/bytes")["response"]["content"]["text"]) == bytes(range(256))
    assert entry("/packed")["response"]["content"]["text"] == "unpacked ✓"
    assert entry("/redirect?")["response"]["redirectURL"] == entry("?redirected")["request"]["url"]
    assert entry("/drop")["response"]["status"] == 0 and entry("/drop")["_error"]
    assert entry("?markup")["request"]["postData"]["text"] == MARKUP
    assert [cookie["name"] for cookie in entry("/bytes")["request"]["cookies"]] == ["sid", "theme"]
    assert entry("ws://")["_webSocketMessages"][0]["data"] == "hello"


def test_credentials_are_left_out_unless_revealed(files):
    for kind in ("har", "html"):
        assert "SECRET" not in files[kind].read_text(encoding="utf-8")
    for secret in ("password", "query", "bearer", "cookie", "token"):
        assert f"SECRET-{secret}" in files["revealed"].read_text(encoding="utf-8")


def test_pytest_is_a_format(files):
    assert "def test_" in files["pytest"].read_text(encoding="utf-8")


def test_a_file_of_the_users_is_not_overwritten(mcp, files, tmp_path):
    theirs = tmp_path / "notes.har"
    theirs.write_text("mine")
    assert mcp.fails("export", format="har", path=str(theirs))["reason"] == "file_exists"
    assert mcp.fails("export", format="har", path=str(theirs / "inside"))["reason"] == "write_failed"
    assert mcp.fails("export", format="csv")["code"] == "BAD_ARGUMENT"
    assert theirs.read_text() == "mine"
    mcp.export(format="har", path=str(theirs), overwrite=True)
    assert mcp.export(format="har", path=str(theirs))["bytes"] == theirs.stat().st_size
    assert list(tmp_path.iterdir()) == [theirs]


def test_the_report_in_a_window(mcp, files):
    mcp.start("quirks/viewer", args=[f"--file={files['html']}"])
    mcp.wait_for_selector(selector="#events li")

    def shown():
        return mcp.js(
            "return [...document.querySelectorAll('li')].map((li) => [li.dataset.kind, li.innerText])"
        )

    assert {kind for kind, _ in shown()} >= {"action", "console", "network", "window", "screenshot"}
    pictures = "return Promise.all([...document.images].map((i) => i.decode().then(() => i.alt)))"
    assert mcp.js(pictures) == ["signed-in.png", "At export"]

    mcp.type(selector="#search", text="onerror")
    assert [kind for kind, _ in shown()] == ["network", "console"]
    mcp.click(selector="li[data-kind=network] summary")
    mcp.wait_for_selector(selector="dd")
    assert all(MARKUP in text for _, text in shown())
    assert mcp.js("return [document.title, document.images.length]") == ["Electroscope report", 0]

    mcp.type(selector="#search", text="")
    mcp.click(selector="#problems")
    mcp.click(selector="input[value=console]")
    assert [("/drop" in text, "is=500" in text) for _, text in shown()] == [(True, False), (False, True)]
    assert mcp.console_logs(source="renderer", type="error")["entries"] == []
    assert [row["resourceType"] for row in mcp.network_requests()["requests"]] == ["document"]
