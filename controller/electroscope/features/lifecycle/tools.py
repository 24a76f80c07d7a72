"""Starting and stopping."""

import asyncio
import contextlib
import os
import re
import time
from collections.abc import Awaitable
from pathlib import Path
from typing import Any

from electroscope.app.call import Call
from electroscope.app.protocol import Viewport, page_info
from electroscope.app.runner import Runner
from electroscope.app.workspace import Workspace, project_root
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Args, Model
from electroscope.core.text import shorten
from electroscope.dispatch.arguments import Milliseconds, PathText, RevealArgs, TimedArgs, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.electron.binary import (
    NotDownloaded,
    executable,
    find_electron,
    stand_in_for_package,
    version_note,
)
from electroscope.electron.download import download
from electroscope.electron.environment import app_environment
from electroscope.electron.offspring import Survivor
from electroscope.electron.protocol import AgentFailed, Listening
from electroscope.electron.spec import Attach, DevCommand, Launch, Spec
from electroscope.features.lifecycle.startup import first_window

# Past timeoutMs, a start still needs time to read the window, or to end an app that failed.
_WRAP_UP_MS = 20_000


class StartingArgs(TimedArgs):
    timeout_ms: Milliseconds = 30_000

    def deadline_ms(self) -> float:
        return self.timeout_ms + _WRAP_UP_MS


class StartArgs(StartingArgs):
    main: PathText | None = None
    """The built main script, or the app's folder."""
    executable_path: PathText | None = None
    """Electron; by default the app's own. Alone: a packaged app."""
    command: str | None = None
    """Or a dev command, such as `npm run dev`, run in cwd."""
    cwd: PathText | None = None
    args: list[str] | None = None
    env: dict[str, str] | None = None
    user_data_dir: PathText | None = None
    """A profile folder, or "temp". Default: the app's own."""
    screenshots_dir: PathText | None = None


class AttachArgs(StartingArgs):
    cdp_url: str
    """Of --remote-debugging-port, such as http://127.0.0.1:9222."""
    inspect_url: str | None = None
    """Of --inspect, to reach the main process too."""
    screenshots_dir: PathText | None = None


class PageInfo(Model):
    title: str
    url: str
    viewport: Viewport | None
    window_id: int | None


class Started(PageInfo):
    pid: int | None
    electron_version: str | None
    capabilities: dict[str, bool]
    screenshots_dir: str
    log_file: str
    notes: list[str]


class Info(PageInfo):
    uptime_ms: int
    in_force: list[str] | None = None
    """The mocks, rules and emulation that hold now."""


class InfoArgs(WindowArgs, RevealArgs): ...


class Stopped(Model):
    stopped: bool
    already_stopped: bool | None = None
    forced: bool | None = None
    """The app refused to quit, and was killed."""
    survivors: list[Survivor] | None = None
    """Processes that the app had started, and that outlived it."""


@tool(needs="nothing", core=True, replay="never")
async def start_app(call: Call, args: StartArgs) -> Started:
    """Launch an Electron app and wait for its first window. Logs, requests and IPC are recorded from its
    first line. Read `notes`."""
    began = time.monotonic()
    call.session.door.learn_launch([args.command or "", *(args.args or [])], args.env or {}, os.environ)
    try:
        spec = _spec(args)
    except NotDownloaded as missing:
        await _download(call, args, missing)
        spec = _spec(args)
    failed_download = await _provide_electron(call, args, spec) if isinstance(spec, DevCommand) else None
    # A packaged app's folder is no project, and may be signed or read-only.
    root = spec.cwd if args.main or args.cwd or args.command else Path.cwd()
    workspace = _workspace(call, root, args.screenshots_dir)
    try:
        return await _start(call, args, spec, workspace, time.monotonic() - began)
    except ToolError as error:
        if failed_download and error.reason == "app_exited":
            error.error += f" {failed_download.error}"
            error.hint = failed_download.hint
        raise


@tool(needs="nothing", replay="never")
async def attach_app(call: Call, args: AttachArgs) -> Started:
    """Join an app that is already running with a debugging port. stop_app then only detaches."""
    spec = Attach(args.cdp_url, args.inspect_url)
    return await _start(call, args, spec, _workspace(call, Path.cwd(), args.screenshots_dir))


@tool(needs="journal", core=True, replay="restart")
async def restart_app(call: Call, args: StartingArgs) -> Started:
    """Stop the app and start it again the same way, as after a rebuild. The journal is kept."""
    async with call.session.lifecycle_lock:
        runner = call.session.runner
        assert runner
        if isinstance(runner.spec, Attach):
            hint = "Restart it yourself, then call attach_app."
            raise ToolError("ERROR", "attached", "An attached app is not ours to restart.", hint)
        return await _await_start(runner, runner.restart(), args)


@tool(needs="nothing", core=True, replay="never")
async def stop_app(call: Call, args: Args) -> Stopped:
    """Quit the app, by force if it refuses. Safe when none runs. The journal stays readable."""
    session = call.session
    was_running = session.running
    if session.runner:
        await asyncio.shield(session.runner.stop())
        session.runner.app.process.confirm_gone()
    if not (was_running and session.runner):
        return Stopped(stopped=False, already_stopped=True)
    return Stopped(
        stopped=True,
        already_stopped=False,
        forced=call.app.process.forced or None,
        survivors=session.runner.survivors or None,
    )


@tool(read_only=True)
async def info(call: Call, args: InfoArgs) -> Info:
    """The current window's title, URL and viewport, the app's uptime, and what is mocked or emulated."""
    uptime_ms = round((time.monotonic() - call.app.started) * 1000)
    in_force = [line for state in call.app.states.values() for line in state.in_force()] or None
    if not call.app.windows.open and args.window_id is None:
        return Info(title="", url="", viewport=None, window_id=None, uptime_ms=uptime_ms, in_force=in_force)
    window = await call.window()
    page = await window.run(page_info())
    if page.url.startswith("chrome-error:"):
        page.url = window.url
    return Info(**vars(page), window_id=window.id, uptime_ms=uptime_ms, in_force=in_force)


def _existing(given: str, what: str, base: Path) -> Path:
    path = base / Path(given).expanduser()
    if not path.exists():
        hint = "Give an absolute path" + (", and build the app first." if what == "main" else ".")
        raise ToolError("FILE_NOT_FOUND", "no_file", f"{what}: {path} does not exist.", hint)
    return Path(os.path.normpath(path))


def _is_program(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(4).startswith(
            (b"\x7fELF", b"MZ\x90", b"MZx", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
        )
    return False


async def _download(call: Call, args: StartArgs, missing: NotDownloaded) -> None:
    end = time.monotonic() + args.timeout_ms / 1000
    async with call.session.lifecycle_lock:
        await download(missing, _environment(args), end - time.monotonic())


async def _provide_electron(call: Call, args: StartArgs, spec: DevCommand) -> ToolError | None:
    """Some tools, electron-vite for one, read the `electron` package's files and so never set off its
    download. Returns why that failed: the command may yet have an Electron of its own."""
    if spec.env.get("ELECTRON_EXEC_PATH"):
        return None
    try:
        if binary := stand_in_for_package([spec.cwd], spec.env):
            spec.env["ELECTRON_EXEC_PATH"] = str(binary)
    except NotDownloaded as missing:
        try:
            await _download(call, args, missing)
        except ToolError as error:
            if error.code == "TIMEOUT":
                raise
            return error
    return None


def _environment(args: StartArgs) -> dict[str, str]:
    return app_environment(args.env or {})


def _spec(args: StartArgs) -> Launch | DevCommand:
    if args.command and (args.main or args.executable_path):
        raise bad_argument("command cannot go with main or executablePath.", "Give one way of starting.")
    given_cwd = _existing(args.cwd, "cwd", Path.cwd()) if args.cwd else None
    if given_cwd and not given_cwd.is_dir():
        raise bad_argument(f"cwd: {given_cwd} is not a folder.", "Give the folder to run the app in.")
    base = given_cwd or Path.cwd()
    env = _environment(args)
    profile = args.user_data_dir
    common: dict[str, Any] = {
        "env": env,
        "user_data_dir": profile
        if profile in (None, "temp")
        else str(base / Path(profile or "").expanduser()),
        # Chromium refuses to start its sandbox as root.
        "sandbox": not (hasattr(os, "geteuid") and os.geteuid() == 0),
    }
    rest = args.args or []
    if args.command:
        return DevCommand(args.command, base, args=rest, **common)
    given = Path(args.executable_path).expanduser() if args.executable_path else None
    binary = executable(base / given if (base / given).exists() else given, env=env) if given else None
    if not args.main:
        if not binary:
            hint = "Give main (a script or an app folder), executablePath (a packaged app) or command."
            raise bad_argument("start_app was not told what to start.", hint)
        return Launch(binary, rest, base, **common)
    main = _existing(args.main, "main", base)
    if main.suffix == ".app" or _is_program(main):
        raise bad_argument(f"main: {main} is a packaged app.", "Give it as executablePath, with no main.")
    cwd = given_cwd or (main if main.is_dir() else project_root(main.parent))
    project = [main if main.is_dir() else main.parent, cwd]
    return Launch(
        binary or find_electron(project, env),
        [str(main), *rest],
        cwd,
        project=project,
        executable_given=binary is not None,
        **common,
    )


def _workspace(call: Call, folder: Path, screenshots: str | None) -> Workspace:
    return Workspace(
        call.session.root or project_root(folder),
        Path(screenshots).expanduser().absolute() if screenshots else None,
    )


async def _start(
    call: Call, args: StartingArgs, spec: Spec, workspace: Workspace, spent: float = 0
) -> Started:
    async with call.session.lifecycle_lock:
        runner = await call.session.begin(spec, workspace)
        runner.app.start_args = args.model_dump(exclude_unset=True)
        return await _await_start(runner, runner.start(), args, spent)


async def _await_start(
    runner: Runner, starting: Awaitable[None], args: StartingArgs, spent: float = 0
) -> Started:
    """`spent`: the seconds of timeoutMs that a download has taken."""
    app, seconds = runner.app, args.timeout_ms / 1000 - spent
    try:
        notes = ["The app had shown no page when timeoutMs ran out. Page tools wait for one."]
        try:
            async with asyncio.timeout(seconds):
                await starting
                notes = await first_window(runner, seconds, patient="timeout_ms" in args.model_fields_set)
        except TimeoutError:
            if app.restarting or not runner.seen(Listening):
                output = list(app.output.last_lines)
                error = f"Electron was not ready after {args.timeout_ms} ms. Last output: {output[-3:]}"
                hint = "Raise timeoutMs, or read console_logs for what holds it up."
                if app.process.pid and app.process.agent_due:
                    hint += " Its inspector has not let us in: a wrapper script must leave stderr alone."
                raise ToolError("TIMEOUT", "launch_timeout", error, hint, output=output) from None
        started = await _describe(runner, notes)
        if note := _other_version(runner.spec, started.electron_version):
            started.notes.insert(0, note)
        return started
    except BaseException:
        await asyncio.shield(runner.stop())
        raise


def _other_version(spec: Spec, running: str | None) -> str | None:
    if isinstance(spec, Launch):
        return version_note(running, spec.project, spec.env, spec.executable_given)
    return version_note(running, [spec.cwd], spec.env, given=False) if isinstance(spec, DevCommand) else None


async def _describe(runner: Runner, notes: list[str]) -> Started:
    app, hello = runner.app, runner.app.process.hello
    window = app.windows.current()
    page: dict[str, Any] = {"title": "", "url": window.url if window else "", "viewport": None}
    if window and window.url and not window.blocked:
        with contextlib.suppress(ToolError, TimeoutError):
            page = vars(await asyncio.wait_for(window.run(page_info()), 3))
    listening = runner.seen(Listening)
    in_user_agent = re.search(r"Electron/(\S+)", listening["userAgent"] if listening else "")
    await app.blind_spots.check()
    notes += app.blind_spots.notes()
    if problem := runner.seen(AgentFailed):
        notes.append(f"The main agent could not be loaded: {problem['error']}")
    return Started(
        title=page["title"],
        url=shorten(page["url"], 500),
        viewport=page["viewport"],
        window_id=window.id if window else None,
        pid=app.process.pid,
        electron_version=hello["versions"]["electron"] if hello else in_user_agent and in_user_agent[1],
        capabilities=app.blind_spots.capabilities(),
        screenshots_dir=str(app.workspace.screenshots.path),
        log_file=str(app.workspace.log_file),
        notes=[*runner.notes, *app.workspace.notes, *notes],
    )
