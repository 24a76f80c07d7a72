"""Waits for a starting app to show something, and explains one that does not."""

import time

from electroscope.app.app import App
from electroscope.app.protocol import LockRefused, Ready, TrayCreated
from electroscope.app.runner import Runner
from electroscope.core.errors import ToolError
from electroscope.electron.failures import launch_failure

_GRACE_SECONDS = 2
_REJECTION_SECONDS = 5
_WINDOWLESS_SECONDS = 10
_COMMIT_SECONDS = 5
_LOAD_SECONDS = 3
_SHOW_SECONDS = 1
_NO_DOCUMENT = "The window has loaded no document yet. Page tools wait for one; see console_logs."
_LOADING = "The page is still loading, or is busy in a script."
_HIDDEN = "The window is hidden. Tools work on it all the same."


async def first_window(runner: Runner, seconds: float, *, patient: bool) -> list[str]:
    """Returns notes on what is unusual. A `patient` caller gets all of `seconds` for the first window."""
    app, until = runner.app, runner.app.intake.until

    def over() -> object:
        return app.ended or app.windows.open

    def excuse() -> object:
        return over() or app.output.error or runner.seen(TrayCreated)

    # An app that throws while loading stays alive, and may never get as far as `ready`.
    await until(lambda: excuse() or not app.restarting)
    await until(excuse, seconds if patient else min(seconds, _WINDOWLESS_SECONDS))
    await until(over, _GRACE_SECONDS)
    # A rejection may be what kept the window from opening, or a harmless one in an app that is slow.
    tray = runner.seen(TrayCreated)
    if app.output.error and not app.output.fatal and not tray:
        await until(over, _REJECTION_SECONDS)
    if app.ended:
        await _raise_exit(runner)
    if not app.windows.open:
        if app.output.fatal or not tray:
            await _raise_main_error(runner)
        return ["The app runs but has opened no window. Page tools wait for one."]
    notes = await _page_shown(runner, min(seconds, _COMMIT_SECONDS * (3 if patient else 1)))
    failures = [r for r in app.journal.read(["window"]) if getattr(r, "event", "") == "load_failed"]
    notes += [
        f"Window {r.window_id} could not load {vars(r)['url']}: {vars(r)['detail']}." for r in failures[-3:]
    ]
    notes += [window.blocked.error for window in app.windows.open.values() if window.blocked]
    if error := app.output.error:
        notes.append(f"Main threw while starting: {error.text[:300]} ({error.location})")
    return notes


async def _page_shown(runner: Runner, commit_seconds: float) -> list[str]:
    """Waits for the current window to be loaded and shown. Returns a note on what it still lacks."""
    app = runner.app
    seconds_left = {_NO_DOCUMENT: commit_seconds, _LOADING: _LOAD_SECONDS, _HIDDEN: _SHOW_SECONDS}

    def awaited() -> str | None:
        lack = _lack(app)
        return lack if lack and seconds_left[lack] > 0 else None

    while True:
        while lack := awaited():
            began = time.monotonic()
            await app.intake.until(lambda: _lack(app) != lack, seconds_left[lack])
            seconds_left[lack] -= time.monotonic() - began
        if app.ended:
            await _raise_exit(runner)
        await app.sync()
        # Meanwhile the page may have navigated, or an older window got its document and became current.
        if not awaited():
            return [lack] if (lack := _lack(app)) else []


def _lack(app: App) -> str | None:
    window = app.windows.current()
    if app.ended or (window and window.blocked):
        return None
    if not (window and window.url):
        return _NO_DOCUMENT
    if window.stage != "load":
        return _LOADING
    return None if window.visible else _HIDDEN


async def _raise_main_error(runner: Runner) -> None:
    if error := runner.app.output.error:
        await runner.app.complete_records()
        thrown = f"{error.text} ({error.location})\n{error.stack or ''}".strip()
        message = f"Main threw before it opened a window: {thrown}"
        raise ToolError(
            "ERROR", "main_threw", message, "Mend the error at the top of the stack, and start again."
        )


async def _raise_exit(runner: Runner) -> None:
    app = runner.app
    if app.ended and app.ended.reason == "not_running":
        raise app.ended
    if app.process.failure:
        raise app.process.failure
    refused = runner.seen(LockRefused) is not None
    if app.output.fatal and not refused:
        await _raise_main_error(runner)
    known = refused or app.process.hello is not None
    raise launch_failure(
        app.process.exit or {"t": 0},
        list(app.output.last_lines),
        lock_refused=refused if known else None,
        stage="ready" if runner.seen(Ready) else "running" if app.process.hello else "spawned",
        logged=app.output.last_logged,
    )
