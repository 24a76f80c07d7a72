"""Accessibility and security findings."""

import pytest

from support.by_hand import started_by_hand

GOOD, BAD, GUEST = 1, 2, 3


@pytest.fixture(scope="module", params=["main", "older"])
def app(mcp, request):
    mcp.start("quirks/audited", request.param)
    mcp.main("await opened")
    return mcp


def by_rule(reply):
    return {finding["rule"]: finding for finding in reply["findings"]}


def test_it_changes_nothing_and_logs_nothing(app):
    look = "return [Object.getOwnPropertyNames(window).length, document.documentElement.outerHTML]"
    before = [app.js(look, windowId=window) for window in (GOOD, BAD)]
    since = app.timeline()["cursor"]
    assert len(app.audit()["findings"]) > 10
    assert [app.js(look, windowId=window) for window in (GOOD, BAD)] == before
    assert app.main("return handled") == 0
    assert [one for one in app.timeline(since=since)["events"] if one.get("source") != "main"] == []


def test_a_sound_window_has_no_findings(app):
    assert list(by_rule(app.audit(windowId=GOOD))) == ["fuses"]


def test_accessibility(app):
    reply = app.audit(kinds="accessibility")
    found = by_rule(reply)
    assert next(iter(found)) == "button-name" and list(found)[-1] == "color-contrast"
    assert set(found) == {"button-name", "label", "select-name", "color-contrast"}
    assert (found["button-name"]["count"], found["color-contrast"]["element"]) == (2, "#faint")
    assert found["select-name"]["frame"].endswith("/frame") and found["select-name"]["windowId"] == BAD
    assert reply["unchecked"] == ["accessibility of the iframe about:srcdoc in window 2: it runs no scripts"]
    assert "incomplete" in reply["summary"]

    [buttons] = app.audit(kinds=["accessibility"], rule="button-name")["findings"]
    ids = [app.get_attribute(selector=one["element"], name="id", windowId=BAD) for one in buttons["places"]]
    assert [one["value"] for one in ids] == ["first", "inner"]
    assert "hunter2" not in str(app.audit(rule="label", windowId=BAD))


def test_security(app):
    found = by_rule(app.audit(kinds=["security"]))
    assert next(iter(found)) == "node-integration"
    assert {rule: one.get("windows", one.get("windowId")) for rule, one in found.items()} == {
        "node-integration": BAD,
        "context-isolation": BAD,
        "sandbox": BAD,
        "webview-options": BAD,
        "exposed-ipc": BAD,
        "insecure-content": BAD,
        "csp-unsafe": BAD,
        "csp": GUEST,
        "webview-popups": GUEST,
        **{rule: [BAD, GUEST] for rule in ("navigation", "window-open", "permissions", "file-protocol")},
        "fuses": None,
    }
    assert found["csp-unsafe"]["detail"] == "'unsafe-eval' 'unsafe-inline'"
    assert found["exposed-ipc"]["detail"] == "electron.ipcRenderer"
    assert "RunAsNode is on" in found["fuses"]["detail"]


def test_an_attached_app_says_what_cannot_be_known(mcp, tmp_path):
    mcp.stop_app()
    with started_by_hand("quirks/audited", "main", tmp_path) as (_, cdp, inspect):
        mcp.attach_app(cdpUrl=cdp, inspectUrl=inspect)
        mcp.main("await opened")
        reply = mcp.audit(kinds=["security"], windowId=GOOD)
        assert list(by_rule(reply)) == ["no-sandbox", "fuses"] and "attach_app" in reply["unchecked"][0]
        mcp.stop_app()
