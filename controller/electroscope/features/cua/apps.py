"""cua-driver: apps and sessions."""

import asyncio
import os
import shlex
import sys
from pathlib import Path

from electroscope.app.call import Call
from electroscope.core.errors import ToolError, bad_argument
from electroscope.desktop import apps
from electroscope.dispatch.arguments import Milliseconds, PathText
from electroscope.dispatch.tool import tool
from electroscope.electron.spec import Attach, Launch
from electroscope.features.cua import protocol
from electroscope.features.cua.base import CuaArgs, entered, memory, own_pid
from electroscope.features.cua.native_dialogs import show_native
from electroscope.features.cua.rules.wire import CuaModel, refusal
from electroscope.features.cua.seeing import CuaWindowRow
from electroscope.features.cua.surfaces import list_surfaces
from electroscope.features.lifecycle.tools import StartArgs, start_app

_SCRIPTS = (".js", ".cjs", ".mjs", ".asar")


class AppRow(CuaModel):
    name: str
    pid: int
    """0 unless it runs."""
    running: bool
    active: bool
    driven: bool
    """Whether its windows have a tree: we launched it, or are attached to it."""
    launch_path: str


class AppList(CuaModel):
    apps: list[AppRow]


class LaunchArgs(CuaArgs):
    launch_path: PathText | None = None
    """A packaged app, or an app's folder or main script."""
    name: str | None = None
    additional_arguments: list[str] | None = None
    urls: list[str] | None = None
    """Links for the app."""
    timeout_ms: Milliseconds = 30_000

    def deadline_ms(self) -> float:
        return StartArgs(timeout_ms=self.timeout_ms).deadline_ms()


class Launched(CuaModel):
    pid: int
    name: str
    windows: list[CuaWindowRow]
    notes: list[str]


class KillArgs(CuaArgs):
    pid: int


class Killed(CuaModel):
    pid: int
    killed: bool


class SessionState(CuaModel):
    session: str
    active: bool
    killed_pids: list[int] | None = None


@tool(needs="nothing", read_only=True)
async def cua_list_apps(call: Call, args: CuaArgs) -> AppList:
    """Running and installed Electron apps."""
    async with entered(call, args) as screen:
        surfaces, running, installed = await asyncio.gather(
            list_surfaces(call, screen), asyncio.to_thread(apps.running), asyncio.to_thread(apps.installed)
        )
    names = {app.command: app.name for app in installed}
    idle = [app for app in installed if all(app.command != one.command for one in running)]
    own = {surface.pid: surface.app_name for surface in surfaces if surface.has_pages}
    rows = [
        AppRow(
            name=names.get(app.command) or own.get(app.pid) or app.name,
            pid=app.pid,
            running=app.pid != 0,
            active=app.pid != 0 and any(one.active and one.pid == app.pid for one in surfaces),
            driven=app.pid == own_pid(call),
            launch_path=_joined(app.command),
        )
        for app in (*running, *idle)
    ]
    return AppList(apps=sorted(rows, key=lambda row: (not row.driven, not row.running, row.name.casefold())))


@tool(needs="nothing", replay="comment")
async def cua_launch_app(call: Call, args: LaunchArgs) -> Launched:
    """Start an Electron app, one at a time, by launch_path or by its name in cua_list_apps."""
    label = memory(call).sessions.enter(args.session)
    start = await asyncio.to_thread(_start_args, args) if args.launch_path or args.name else None
    if start and not call.session.running:
        notes = (await start_app(call, start)).notes
        memory(call).launched = call.app, label
        await show_native(call, True)
    else:
        notes = await _reopen(call, args, start)
    async with entered(call, args) as screen:
        owned = [one for one in await list_surfaces(call, screen) if one.pid == own_pid(call)]
    return Launched(
        pid=call.app.process.pid or 0,
        name=owned[0].app_name if owned else args.name or "",
        windows=[CuaWindowRow.of(one) for one in sorted(owned, key=lambda one: (not one.on_screen, one.id))],
        notes=notes,
    )


@tool(needs="nothing", replay="comment")
async def cua_kill_app(call: Call, args: KillArgs) -> Killed:
    """End an app that this server launched, and no other. Unsaved work is lost."""
    memory(call).sessions.enter(args.session)
    runner = call.session.runner
    if not runner or args.pid != runner.app.process.pid or isinstance(runner.spec, Attach):
        error = f"pid {args.pid} is not an app that this server launched, so it was left alone."
        raise refusal("BAD_ARGUMENT", "not_ours", error, "Close it through its own window.")
    was_running = call.session.running
    await asyncio.shield(runner.stop())
    return Killed(pid=args.pid, killed=was_running)


@tool(needs="nothing", replay="comment")
async def cua_start_session(call: Call, args: CuaArgs) -> SessionState:
    """Begin a session, or open an ended one again."""
    return SessionState(session=memory(call).sessions.start(args.session), active=True)


@tool(needs="nothing", replay="comment")
async def cua_end_session(call: Call, args: CuaArgs) -> SessionState:
    """End a session, the implicit one too, and the app launched in them. Then call cua_start_session."""
    kept, runner, killed = memory(call), call.session.runner, []
    ended = kept.sessions.end(args.session)
    kept.forget_pictures()
    if runner and call.session.running and kept.launched in [(runner.app, label) for label in ended]:
        killed.append(runner.app.process.pid or 0)
        await asyncio.shield(runner.stop())
    return SessionState(session=ended[0], active=False, killed_pids=killed)


def _joined(command: tuple[str, ...]) -> str:
    return command[0] if len(command) == 1 else " ".join(f'"{w}"' if " " in w else w for w in command)


def _command(args: LaunchArgs) -> list[str]:
    if given := args.launch_path:
        if os.access(Path(given).expanduser(), os.F_OK) or " " not in given.strip():
            return [given]
        try:
            return [word.strip('"') for word in shlex.split(given, posix=sys.platform != "win32")]
        except ValueError:
            return [given]
    name, installed = (args.name or "").casefold(), apps.installed()
    exact = [app for app in installed if name in (app.name.casefold(), Path(app.command[0]).stem.casefold())]
    found = exact[:1] or [app for app in installed if name in app.name.casefold()]
    if len(found) == 1:
        return list(found[0].command)
    if not found and (on_path := apps.behind(args.name or "")):
        return [str(on_path)]
    names = sorted(app.name for app in found or installed)[:30]
    error = f"{'Several' if found else 'No'} installed Electron apps go by {args.name!r}."
    raise ToolError("NOT_FOUND", "no_app", error, f"Give launch_path, or one of these names: {names}.")


def _start_args(args: LaunchArgs) -> StartArgs:
    if any("\0" in (text or "") for text in (args.launch_path, args.name)):
        raise bad_argument("A path or name cannot hold a NUL character.", "Give it without one.")
    first, *rest = _command(args)
    path = Path(first).expanduser()
    is_code = path.suffix in _SCRIPTS or (path / "package.json").is_file()
    if not is_code and path.is_file() and os.access(path, os.X_OK):
        first = str(apps.behind(str(path.absolute())) or first)
    return StartArgs(
        main=first if is_code else None,
        executable_path=None if is_code else first,
        args=[*rest, *(args.additional_arguments or []), *(args.urls or [])],
        **args.model_dump(include={"timeout_ms"}, exclude_unset=True),
    )


async def _reopen(call: Call, args: LaunchArgs, start: StartArgs | None) -> list[str]:
    """An app that already runs is given its links."""
    if not start and not (args.urls and call.session.running):
        hint = "Give launch_path or name. urls alone go to the running app; no browser is opened."
        raise bad_argument("cua_launch_app was not told what to start.", hint)
    assert call.session.runner
    earlier = call.app.start_args
    if start and not (
        isinstance(call.session.runner.spec, Launch)
        and (start.main or start.executable_path) == (earlier.get("main") or earlier.get("executable_path"))
        and all(word in (earlier.get("args") or []) or word in (args.urls or []) for word in start.args or [])
    ):
        hint = f"End it first: cua_kill_app with pid {own_pid(call)}."
        raise ToolError("ALREADY_RUNNING", "already_running", "One app is driven at a time.", hint)
    for url in args.urls or []:
        if not await call.app.main(protocol.open_url(url)):
            hint = "End it with cua_kill_app, and launch it with these urls."
            raise ToolError("ERROR", "no_handler", "The running app listens for no links.", hint)
    return ["It was already running."]
