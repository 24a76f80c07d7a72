"""Waits for a starting app to show something, and explains one that does not."""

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

    def shown(stages: tuple[str, ...], *, visible: bool = False) -> bool:
        window = app.windows.current()
        usable = window and window.url and (not stages or window.stage in stages)
        return bool(
            app.ended
            or (usable and window and (window.visible or not visible))
            or (window and window.blocked)
        )

    notes = []
    if not await until(lambda: shown(()), min(seconds, _COMMIT_SECONDS * (3 if patient else 1))):
        notes.append("The window has loaded no document yet. Page tools wait for one; see console_logs.")
    elif not await until(lambda: shown(("load",)), _LOAD_SECONDS):
        notes.append("The page is still loading, or is busy in a script.")
    elif not await until(lambda: shown(("load",), visible=True), _SHOW_SECONDS):
        notes.append("The window is hidden. Tools work on it all the same.")
    if app.ended:
        await _raise_exit(runner)
    await app.sync()
    failures = [r for r in app.journal.read(["window"]) if getattr(r, "event", "") == "load_failed"]
    notes += [
        f"Window {r.window_id} could not load {vars(r)['url']}: {vars(r)['detail']}." for r in failures[-3:]
    ]
    notes += [window.blocked.error for window in app.windows.open.values() if window.blocked]
    if error := app.output.error:
        notes.append(f"Main threw while starting: {error.text[:300]} ({error.location})")
    return notes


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
