"""What an exported test keeps, and the bounds of a recording."""

import pytest

from electroscope.features.export.lasting import Anything, lasting, lasting_path
from electroscope.features.export.looking import only_looks
from electroscope.features.recording.reel import Reel
from electroscope.features.recording.scenes import Layer, Pane


@pytest.mark.parametrize(
    "js",
    [
        "return document.title",
        "return document.querySelector('a[href=\"x\"]').textContent === 'click()' // x = 1",
        "const { width } = el.getBoundingClientRect(); return width >= 3 && width != 4",
        "return [...document.querySelectorAll('li')].map((li) => `${li.id}=${li.innerText.trim()}`)",
        "const out = []; for (const row of rows) out.push(row.id); return JSON.stringify(out)",
        "let n = 0; for (let i = 0; i < 3; i++) n += i; return n",
        "return electron.BrowserWindow.getAllWindows().map((w) => w.isVisible())",
        "return require('fs').readFileSync(arg, 'utf8').replace(/(a=)+/g, '')",
        "return localStorage.getItem('theme')",
    ],
)
def test_a_script_that_only_looks(js):
    assert only_looks(js)


@pytest.mark.parametrize(
    "js",
    [
        "document.title = 'x'; return document.title",
        "const el = document.body; el.hidden ||= true",
        "return window.count++",
        "delete window.cache",
        "return document.querySelector('#save').click()",
        "return `${reset()}`",
        "const list = window.items; list.push(1)",
        "const out = []; window.out.push(1)",
        "location.replace('other.html')",
        "return window['save']()",
        "return api.getOrCreate?.(1)",
        "return api.listen()",
        "window.items.forEach(save)",
        "new Notification('x')",
        "require('./seed.cjs')",
        "console.log('http://x'); ",
    ],
)
def test_a_script_that_may_change_the_app(js):
    assert not only_looks(js)


def test_what_will_not_come_again_is_anything():
    stable = {"id": 3, "title": "Release checklist 1.5", "price": 9.99, "tags": ["a"], "format": None}
    passing = {
        "a": "2026-12-25T19:11:05.000Z",
        "b": 1798225865000,
        "c": "7c9e6679-7425-40de-944b-e07fc1f90ae7",
        "d": "http://127.0.0.1:40123/api",
        "e": 0.7316092,
        "f": "***",
        "g": "V1StGXR8_Z5jdHi6B-myT",
        "updatedAt": 5,
    }
    assert lasting([stable | passing]) == [stable | dict.fromkeys(passing, Anything)]
    assert lasting_path(f"https://example.test/v2/notes/{passing['c']}/3?t=1") == "/v2/notes/*/3"


def test_a_long_recording_thins_out_and_keeps_what_actions_led_to():
    reel = Reel(0)
    for t in range(5000):
        reel.add(t, (Pane((1, 1), (Layer(str(t).encode(), 0, 0, (1, 1)),)),), after_action=t % 100 == 7)
    kept = [frame.t for frame in reel.frames]
    assert len(kept) <= 600 and len(kept) + reel.dropped == 5000
    assert {0, 4999, *range(7, 5000, 100)} <= set(kept)
