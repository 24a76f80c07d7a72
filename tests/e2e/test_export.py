"""The HAR file against the 1.2 format, and the HTML report in a real window."""

import base64
import datetime
import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from support.client import eventually
from support.network import Network

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!-- $data"
PICTURES = """
const images = [...document.querySelectorAll(`${arg} img`)];
return Promise.all(images.map((image) => image.decode().then(() => image.alt)));
"""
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
    assert "500: GET" in mcp.get_text(selector="#problem-list")["text"]
    mcp.click(selector="#to-timeline")
    mcp.wait_for_selector(selector="#events li")

    def shown():
        return mcp.js(
            "return [...document.querySelectorAll('#events li')].map((li) => [li.dataset.kind, li.innerText])"
        )

    assert {kind for kind, _ in shown()} >= {"action", "console", "network", "window", "screenshot"}
    assert mcp.js(PICTURES, arg="#events") == ["signed-in.png", "At export"]

    mcp.type(selector="#search", text="onerror")
    assert [kind for kind, _ in shown()] == ["network", "console"]
    mcp.click(selector="li[data-kind=network] summary")
    mcp.wait_for_selector(selector="#events dd")
    assert all(MARKUP in text for _, text in shown())
    assert mcp.js("return [document.title, document.querySelector('[src=x]')]") == [
        "Electroscope report",
        None,
    ]

    mcp.type(selector="#search", text="")
    mcp.click(selector="#problems")
    mcp.click(selector="input[value=console]")
    assert [("/drop" in text, "is=500" in text) for _, text in shown()] == [(True, False), (False, True)]
    assert mcp.console_logs(source="renderer", type="error")["entries"] == []
    assert [row["resourceType"] for row in mcp.network_requests()["requests"]] == ["document"]


def test_the_report_tells_what_happened(mcp):
    mcp.start("notes")
    mcp.wait_for_selector(selector="#note-3")
    mcp.record(action="start")
    mcp.js(f"document.querySelector('#share').textContent = {json.dumps(MARKUP)}")
    mcp.js("return document.title")
    mcp.click(selector="#share")
    mcp.drag(selector="#sidebar-splitter", dx=200, picture=True)
    since = mcp.timeline(limit=0)["cursor"]
    mcp.click(selector="#publish")
    mcp.fails("click", selector="#history", timeoutMs=200)
    whole, later = (mcp.export(format="html", **args) for args in ({}, {"since": since}))
    assert "hint" not in whole and "sidebar-splitter" not in Path(later["path"]).read_text("utf-8")

    mcp.start("quirks/viewer", args=[f"--file={whole['path']}"])
    mcp.wait_for_selector(selector="#steps li")

    def text(selector):
        return mcp.get_text(selector=selector, rendered=True)["text"]

    assert text("main").startswith("Problems") and text("#timeline-view") == ""
    worst = text("#problem-list li")
    assert (
        "The publishing queue is full" in worst
        and str(Path("src/api.js")) in worst
        and "after step 4" in worst
    )
    assert MARKUP in text("#step-2 h3") and "Nothing changed" in text("#step-2")
    assert "clamped" in text("#step-3") and "max-width" in text("#step-3")
    assert "drag: clamped" in text("#problem-list")
    assert 'click button "Publish"' in text("#step-4") and "500 POST" in text("#step-4")
    assert "disabled" in text("#step-5")
    frames = [f"After step {number}" for number in (2, 3, 4, 5)]
    assert mcp.js(PICTURES, arg="#steps") == [frames[0], "What drag found", *frames[1:], "At export"]

    mcp.click(selector="#problem-list summary")
    mcp.wait_for_selector(selector="#problem-list dt:text('stack')")
    mcp.click(selector="#step-4 >> text=in the timeline")
    mcp.wait_for_selector(selector="#events .marked:has-text('Publish')")
    assert mcp.js("return document.title") == "Electroscope report"
    assert mcp.problems()["problems"] == []


def test_the_report_has_a_profile_in_its_place(mcp):
    mcp.start("shop")
    summary = mcp.profile(steps=[{"tool": "click", "args": {"selector": "#search"}}])["summary"]
    mcp.start("quirks/viewer", args=[f"--file={mcp.export(format='html')['path']}"])
    mcp.wait_for_selector(selector="#step-2")
    shown = mcp.get_text(selector="#step-2", rendered=True)["text"]
    assert summary.replace("`", "") in shown and "selfMs" in shown and "rankProducts" in shown
    assert mcp.js(PICTURES, arg="#step-2") == ["What profile found"]


def test_an_action_has_its_frame_with_no_recording(mcp):
    mcp.start("quirks/counter")
    mcp.click(selector="#red")
    page = Path(eventually(lambda: "hint" not in (result := mcp.export(format="html")) and result)["path"])
    data = json.loads(re.search(r'"application/json">(.*?)</script>', page.read_text("utf-8"))[1])
    [step] = [step for step in data["steps"] if "tool" in step]
    frame = Image.open(io.BytesIO(base64.b64decode(data["pictures"][step["frame"]].partition(",")[2])))
    assert frame.getpixel((400, 300)) == pytest.approx((255, 0, 0), abs=8)
