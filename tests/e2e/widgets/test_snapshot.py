"""Snapshots, and the refs that they give."""

import json
import re
from pathlib import Path

from support.widgets import log, refs


def test_snapshot_shows_what_a_user_sees(app):
    text = app.snapshot()["snapshot"]
    for line in (
        'button "Pinned"',
        'button "Off" disabled',
        'textbox "Name" value="start"',
        'handle "div#bar"',
    ):
        assert line in text
    assert "Unseen" not in text and "hunter2" not in text
    assert "Pinned" not in app.snapshot(selector="#form")["snapshot"]
    assert re.sub(r"\[\d+\] ", "", app.snapshot(query="agree")["snapshot"]) == 'form\n  checkbox "Agree"'


def test_a_ref_is_one_element_for_life(app):
    first, second, third = refs(app, 'button "Delete"')
    app.click(ref=first)
    assert refs(app, 'button "Delete"') == [second, third]
    app.click(ref=third)
    assert app.get_text(selector="ul")["text"] == "Two Delete"
    assert app.fails("click", ref=third, timeoutMs=600_000)["reason"] == "stale_ref"
    assert app.exists(ref=third) == {"ok": True, "exists": False, "count": 0}
    app.main("await electron.webContents.fromId(1).loadFile('index.html')")
    assert second not in refs(app, "")
    assert app.fails("get_text", ref=second)["reason"] == "stale_ref"
    assert app.fails("click", ref=10**8)["reason"] == "stale_ref"


def test_refs_reach_into_frames_and_shadow_roots(app):
    [framed] = refs(app, 'button "Framed button"')
    app.click(ref=framed)
    assert app.get_text(ref=framed)["text"] == "Framed clicked"
    assert app.get_bbox(ref=framed)["box"]["y"] > app.get_bbox(selector="iframe")["box"]["y"]
    app.click(ref=refs(app, 'button "Shadowed"')[0])
    assert log(app) == "shadowed"


def test_snapshot_diff(app):
    app.snapshot()
    assert app.snapshot(diff=True)["snapshot"] == ""
    app.js(
        "document.querySelector('li').remove(); agree.checked = true; "
        "document.querySelector('#log').append('new')"
    )
    lines = re.sub(r"\[\d+\] ", "", app.snapshot(diff=True)["snapshot"]).splitlines()
    assert lines == [
        '~ checkbox "Agree" checked (was checkbox "Agree")',
        '+ text "new"',
        '- listitem "One"',
        '- button "Delete"',
    ]


def test_a_long_snapshot_is_cut_and_kept_whole_in_a_file(app):
    app.js(
        "for (let n = 0; n < 3000; n++) "
        "document.body.append(Object.assign(document.createElement('button'), {textContent: 'Row ' + n}))"
    )
    reply = app.snapshot()
    assert '"Row 100"' in reply["snapshot"] and '"Row 2999"' not in reply["snapshot"]
    assert '"Row 2999"' in json.loads(Path(reply["truncated"]["file"]).read_text())["snapshot"]


def test_accessibility_snapshot(app):
    tree = app.accessibility_snapshot()["snapshot"]
    assert (tree["role"], tree["name"]) == ("WebArea", "Widgets")
    assert {"role": "heading", "name": "Widgets", "level": 1} in tree["children"]
    assert len(json.dumps(app.accessibility_snapshot(interestingOnly=False))) > len(json.dumps(tree)) + 100
