"""A world that differs from the real one, in main and in every window."""

import time

import pytest

from support.by_hand import started_by_hand
from support.client import eventually

HOUR = 3_600_000
LOOK = """
const dark = globalThis.matchMedia?.('(prefers-color-scheme: dark)').matches;
const still = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches;
const electron = globalThis.matchMedia ? undefined : require('electron');
return {
  year: new Date().getFullYear(),
  zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  dark: dark ?? electron.nativeTheme.shouldUseDarkColors,
  still: still ?? electron.systemPreferences.getAnimationSettings().prefersReducedMotion,
  online: electron ? electron.net.isOnline() : navigator.onLine,
};"""
SCENE = {"clock": "2031-12-31T22:00", "timezone": "tokyo", "colorScheme": "dark", "reducedMotion": True}
SEEN = {"year": 2031, "zone": "Asia/Tokyo", "dark": True, "still": True}
KEEP = "globalThis.originals = [Date, Date.prototype.constructor, setTimeout, clearInterval]"
RESTORED = """return [Date, Date.prototype.constructor, setTimeout, clearInterval]
  .every((one, n) => one === originals[n])
  && !(Symbol.for('electroscope.clock') in globalThis)"""


@pytest.fixture(scope="module", params=["main", "older"])
def started(mcp, request):
    mcp.start("quirks/scene", request.param)


@pytest.fixture
def app(mcp, started):
    yield mcp
    mcp.emulate(reset=True)


def test_the_scene_holds_everywhere_and_reset_leaves_no_trace(app):
    real = app.js(LOOK), app.main(LOOK)
    for run in (app.js, app.main):
        run(KEEP)
    in_force = app.emulate(**SCENE, offline=True)
    assert in_force["clock"].startswith("2031-12-31T22:00") and in_force["clock"].endswith("+09:00")
    later = app.main("return scene.open()")
    assert app.js(LOOK) == app.main(LOOK) == app.js(LOOK, windowId=later) == {**SEEN, "online": False}
    assert app.js("return firstLine", windowId=later).startswith("Wed Dec 31 2031 22:0")
    for window in (1, later):
        assert app.js("return new Date(bridge.now()).getFullYear()", windowId=window) == 2031
    assert app.js("return new Intl.DateTimeFormat('en').format()") == "12/31/2031"
    assert {"emulate timezone: Asia/Tokyo", "emulate offline: true"} < set(app.info()["inForce"])

    assert app.emulate(reset=True) == {"ok": True} and "inForce" not in app.info()
    latest = app.main("return scene.open()")
    assert (app.js(LOOK), app.main(LOOK)) == real
    assert app.js(LOOK, windowId=later) == app.js(LOOK, windowId=latest) == real[0]
    assert app.js(RESTORED) and app.main(RESTORED)
    assert [event for event in app.js("return seen") if "line" in event] == ["offline", "online"]
    for window in (later, latest):
        app.main(f"require('electron').webContents.fromId({window}).close()")


def test_workers_and_frames_of_other_sites_follow(app):
    url = app.main("return scene.url")
    app.emulate(**SCENE)
    window = app.main(f"return scene.open('{url}/nested.html')")
    both = "return answers.length === 2 && answers"
    for answer in eventually(lambda: app.js(both, windowId=window)):
        assert answer.startswith("Wed Dec 31 2031 22:0")
    assert "cannot reload" in app.emulate(offline=True)["hint"]
    app.main(f"require('electron').webContents.fromId({window}).close()")


def test_the_apps_own_theme_comes_back(app):
    theme = "require('electron').nativeTheme"
    app.main(f"{theme}.themeSource = 'dark'")
    assert "themeSource" in app.emulate(colorScheme="light")["hint"]
    assert app.main(f"return [{theme}.themeSource, {theme}.shouldUseDarkColors]") == ["dark", False]
    assert not app.js(LOOK)["dark"]
    app.emulate(colorScheme="system")
    assert app.main(LOOK)["dark"]
    app.main(f"{theme}.themeSource = 'system'")


def test_offline_and_latency_reach_every_client(app):
    url = app.main("return scene.url")
    fetch = f"const t = performance.now(); return fetch('{url}').then(() => performance.now() - t, String)"

    def outcomes():
        return {**app.main("return scene.requests()"), "page": app.js(fetch)}

    # These leave connections open, which the next requests use.
    assert not any(isinstance(one, str) for one in outcomes().values())
    served, since = app.main("return scene.served"), app.timeline()["cursor"]
    app.emulate(offline=True)
    for _ in range(2):
        failed = outcomes()
        assert not isinstance(failed.pop("file"), str)
        assert failed == {
            "http": "connect ENETUNREACH",
            "fetch": "connect ENETUNREACH",
            "net": "net::ERR_INTERNET_DISCONNECTED",
            "page": "TypeError: Failed to fetch",
        }
    assert app.main("return scene.served") == served
    assert len([row for row in app.network_requests(since=since)["requests"] if "error" in row]) == 8

    app.network_mock(url=f"{url}/**", body="mocked")
    assert not any(isinstance(one, str) for one in app.main("return scene.requests()").values())
    app.network_mock(clear=True)

    assert app.emulate(offline=False, latencyMs=300) == {"ok": True, "latencyMs": 300}
    assert all(ms >= 290 for name, ms in outcomes().items() if name != "file")


def test_advancing_fires_due_timers_once_and_our_time_stays_real(app):
    app.emulate(clock="2031-12-31T23:00:00Z", timezone="UTC")
    arm = f"""globalThis.fired = [];
      const note = (name) => fired.push(`${{name}} ${{new Date().getFullYear()}}`);
      setTimeout(note, {HOUR}, 'hour');
      globalThis.ticking = setInterval(note, {HOUR / 4}, 'tick');
      clearTimeout(setTimeout(note, {HOUR / 2}, 'cleared'));
      setTimeout(note, {2 * HOUR}, 'soon');
      setTimeout(note, {5 * HOUR}, 'never');"""
    for run in (app.js, app.main):
        run(arm)
    app.main(f"require('timers/promises').setTimeout({HOUR + 1}, 'promise').then((name) => fired.push(name))")
    advanced = app.emulate(advanceMs=HOUR + 1)
    assert advanced["clock"].startswith("2032-01-01T00:00") and advanced["timersFired"] >= 5
    assert app.js("return fired") == ["tick 2032", "hour 2032"]
    assert app.main("return fired") == ["tick 2032", "hour 2032", "promise"]

    for run in (app.js, app.main):
        run("clearInterval(ticking); fired.length = 0")
    app.emulate(advanceMs=HOUR - 500)
    for run in (app.js, app.main):
        assert eventually(lambda run=run: run("return fired")) == ["soon 2032"]

    since = app.timeline()["cursor"]
    app.js("console.log('page')")
    app.main("console.log('main')")
    app.click(selector="#name")
    records = app.timeline(since=since)["events"]
    assert len(records) >= 3 and all(abs(one["t"] / 1000 - time.time()) < 600 for one in records)


def test_timers_from_before_the_clock_follow_it(app):
    arm = f"""globalThis.rang = [];
      const note = (name) => rang.push(name);
      globalThis.kept = [setTimeout, clearTimeout].map((one) => one.bind(globalThis));
      setTimeout(note, {HOUR}, 'hour');
      setTimeout(note, {3 * HOUR}, 'later');
      globalThis.ticking = setInterval(note, {HOUR / 2}, 'tick');
      clearTimeout(setTimeout(note, {HOUR / 2}, 'cleared'));
      globalThis.doomed = setTimeout(note, {2 * HOUR}, 'cleared late');"""
    runs = (app.js, app.main)
    for run in runs:
        run(arm)
    assert "hint" not in app.emulate(advanceMs=HOUR)
    for run in runs:
        assert run("return rang.splice(0)") == ["tick", "hour"]
        run(f"kept[1](doomed); clearInterval(ticking); kept[0](() => rang.push('kept'), {HOUR})")
    assert app.emulate(advanceMs=2 * HOUR)["timersFired"] >= 4
    for run in runs:
        assert run("return rang.splice(0)") == ["kept", "later"]
    app.emulate(reset=True)
    app.emulate(advanceMs=5 * HOUR)
    assert [run("return rang") for run in runs] == [[], []]


def test_losing_the_focus(app):
    app.main("""const { app } = require('electron');
      globalThis.focus = [];
      for (const name of ['blur', 'focus']) app.once(`browser-window-${name}`, () => focus.push(name))""")
    app.click(selector="#name")
    app.js("seen.length = 0")
    app.emulate(focused=False)
    eventually(lambda: app.js("return !document.hasFocus()"))
    assert app.js("return [seen, document.visibilityState]") == [["blur"], "visible"]
    assert app.main("return [focus, require('electron').BrowserWindow.getFocusedWindow()]") == [
        ["blur"],
        None,
    ]
    app.keyboard_type(text="Ada", focusSelector="#name")
    later = app.main("return scene.open()")
    for window in (1, later):
        eventually(lambda window=window: app.js("return !document.hasFocus()", windowId=window))
    assert app.get_value(selector="#name")["value"] == "Ada"
    app.main(f"require('electron').webContents.fromId({later}).close()")

    assert app.emulate(focused=True) == {"ok": True}
    assert app.js("return [seen.at(-1), document.hasFocus()]") == ["focus", True]
    assert app.main("return focus") == ["blur", "focus"]


def test_a_slow_cpu(app):
    work = "let n = 0; for (const end = performance.now() + 300; performance.now() < end; ) n++; return n"
    full = app.js(work)
    app.emulate(cpuSlowdown=50)
    assert app.js(work) < full / 2


def test_it_holds_from_the_first_line_after_a_restart_or_a_crash(mcp):
    mcp.start("quirks/scene")
    mcp.emulate(**SCENE, offline=True)
    for crashes in (False, True):
        if crashes:
            mcp.call("eval_main", js="process.exit(1)")
            eventually(lambda: not mcp.call("info")["ok"])
        mcp.restart_app()
        assert mcp.main("return scene.firstLine").startswith("Wed Dec 31 2031 22:0")
        assert mcp.js("return firstLine").startswith("Wed Dec 31 2031 22:0")
        assert mcp.js(LOOK) == mcp.main(LOOK) == {**SEEN, "online": False}
    assert mcp.main("return scene.requests()")["net"] == "net::ERR_INTERNET_DISCONNECTED"
    assert "hint" not in mcp.emulate(advanceMs=1)

    assert "Europe/Berlin" in mcp.fails("emulate", timezone="Europe/Berlim", reset=True)["hint"]
    assert mcp.fails("emulate", clock="tomorrow")["code"] == "BAD_ARGUMENT"
    assert mcp.fails("emulate", advanceMs=2**52)["code"] == "BAD_ARGUMENT"
    assert mcp.emulate(clock="08:30")["clock"].startswith("2031-12-31T08:30")
    mcp.emulate(reset=True)
    assert mcp.js(LOOK)["zone"] == mcp.main(LOOK)["zone"] != "Asia/Tokyo"


def test_detaching_undoes_it(mcp, tmp_path):
    mcp.stop_app()
    with started_by_hand("quirks/scene", "main", tmp_path) as (_, cdp, inspect):
        mcp.attach_app(cdpUrl=cdp, inspectUrl=inspect)
        real = mcp.js(LOOK), mcp.main(LOOK)
        mcp.emulate(**SCENE, offline=True)
        assert mcp.js(LOOK) == mcp.main(LOOK) == {**SEEN, "online": False}
        mcp.stop_app()
        mcp.attach_app(cdpUrl=cdp, inspectUrl=inspect)
        assert (mcp.js(LOOK), mcp.main(LOOK)) == real
        mcp.stop_app()
