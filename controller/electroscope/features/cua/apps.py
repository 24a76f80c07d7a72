"""cua-driver: apps and sessions."""

import asyncio
from pathlib import Path
from typing import Any

from electroscope.app.call import Call
from electroscope.core.errors import ToolError, bad_argument
from electroscope.desktop import apps
from electroscope.desktop.programs import open_link
from electroscope.dispatch.arguments import Milliseconds, PathText
from electroscope.dispatch.tool import tool
from electroscope.electron.spec import Attach, Launch
from electroscope.features.cua import launching, protocol
from electroscope.features.cua.base import CuaArgs, looking, memory, own_pid
from electroscope.features.cua.desk import desk
from electroscope.features.cua.native_dialogs import show_native
from electroscope.features.cua.rules.wire import CuaModel, refusal
from electroscope.features.cua.seeing import CuaWindowRow
from electroscope.features.cua.surfaces import Surface, list_surfaces
from electroscope.features.lifecycle.tools import StartArgs, start_app

_WINDOW_SECONDS = 15
_SYSTEM_LINKS = ("http:", "https:", "file:", "mailto:")


class AppRow(CuaModel):
    name: str
    pid: int
    """0 unless it runs."""
    running: bool
    active: bool
    driven: bool
    """Whether we are inside it: an Electron app that we launched, or are attached to."""
    launch_path: str
    bundle_id: str | None = None


class AppList(CuaModel):
    apps: list[AppRow]


class LaunchArgs(CuaArgs):
    launch_path: PathText | None = None
    """A command, or an Electron app's folder or main script."""
    name: str | None = None
    bundle_id: str | None = None
    aumid: str | None = None
    additional_arguments: list[str] | None = None
    urls: list[str] | None = None
    """For the app named; alone, for their default apps."""
    timeout_ms: Milliseconds = 30_000

    def deadline_ms(self) -> float:
        return StartArgs(timeout_ms=self.timeout_ms).deadline_ms()


class Launched(CuaModel):
    pid: int
    name: str
    windows: list[CuaWindowRow]
    notes: list[str]

    @classmethod
    def of(cls, pid: int, name: str | None, windows: list[Surface], notes: list[str]) -> "Launched":
        rows = [CuaWindowRow.of(one) for one in sorted(windows, key=lambda one: (not one.on_screen, one.id))]
        return cls(pid=pid, name=(rows[0].app_name if rows else "") or name or "", windows=rows, notes=notes)


class SessionArgs(CuaArgs):
    capture_scope: str | None = None
    """Ignored, as are the cursor's: none is drawn."""
    cursor_motion: dict[str, Any] | None = None
    cursor_theme: dict[str, Any] | None = None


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
    """Running and installed apps."""
    surfaces, running, installed = await asyncio.gather(
        list_surfaces(call, await looking(call, args)),
        asyncio.to_thread(apps.running),
        asyncio.to_thread(apps.installed),
    )
    started = [one.pid for one in desk(call).programs if one.exit_code is None]
    others = dict.fromkeys(started, "") | {one.pid: one.app_name for one in surfaces if one.pid > 0}
    running += [apps.of_process(*one) for one in others.items() if all(app.pid != one[0] for app in running)]
    own = {surface.pid: surface.app_name for surface in surfaces if surface.has_pages}
    runs = {app: next((one for one in installed if apps.is_run_of(app, one)), None) for app in running}
    rows = [
        AppRow(
            name=known.name if known else own.get(app.pid) or app.name,
            pid=app.pid,
            running=app.pid != 0,
            active=app.pid != 0 and any(one.active and one.pid == app.pid for one in surfaces),
            driven=app.pid == own_pid(call),
            # Another program's arguments are its own business.
            launch_path=launching.joined(known.command if known else app.command[: 2 if app.electron else 1]),
            bundle_id=known.bundle_id if known else None,
        )
        for app, known in (runs | {one: one for one in installed if one not in runs.values()}).items()
    ]
    return AppList(apps=sorted(rows, key=lambda row: (not row.driven, not row.running, row.name.casefold())))


@tool(needs="nothing", replay="comment")
async def cua_launch_app(call: Call, args: LaunchArgs) -> Launched:
    """Start any app, by launch_path or by its name in cua_list_apps, or open urls. The first Electron app
    is driven from inside."""
    label = memory(call).sessions.enter(args.session)
    if not (command := await asyncio.to_thread(_command, args)):
        return await _open_links(call, args)
    start = await asyncio.to_thread(launching.as_electron, command)
    if start and not call.session.running:
        more = args.model_dump(include={"timeout_ms"}, exclude_unset=True)
        if desk(call).private:
            more["env"] = desk(call).private
        notes = (await start_app(call, start.model_copy(update=more))).notes
        memory(call).launched = call.app, label
        await show_native(call, True)
        return await _driven(call, args, notes)
    if start and _is_driven(call, args, start):
        for url in args.urls or []:
            if not await call.app.main(protocol.open_url(url)):
                hint = "End it with cua_kill_app, and launch it with these urls."
                raise ToolError("ERROR", "no_handler", "The running app listens for no links.", hint)
        return await _driven(call, args, ["It was already running."])
    seconds = args.timeout_ms / 1000 if "timeout_ms" in args.model_fields_set else _WINDOW_SECONDS
    pid, windows, notes = await launching.start_plain(
        call, launching.as_plain(command, start), label, seconds
    )
    if start:
        notes.append("Another Electron app is driven, so this one is worked as a native app is.")
    return Launched.of(pid, args.name or Path(command[0]).stem, windows, notes)


@tool(needs="nothing", replay="comment")
async def cua_kill_app(call: Call, args: KillArgs) -> Killed:
    """End an app that this server launched, and no other. Unsaved work is lost."""
    memory(call).sessions.enter(args.session)
    runner = call.session.runner
    if runner and args.pid == runner.app.process.pid and not isinstance(runner.spec, Attach):
        was_running = call.session.running
        await asyncio.shield(runner.stop())
        runner.app.process.confirm_gone()
        return Killed(pid=args.pid, killed=was_running)
    for program in list(desk(call).programs):
        if args.pid in (program.pid, *(one.pid for one in await asyncio.to_thread(program.processes))):
            return Killed(pid=args.pid, killed=await desk(call).end(program))
    error = f"pid {args.pid} is not an app that this server launched, so it was left alone."
    raise refusal("BAD_ARGUMENT", "not_ours", error, "Close it through its own window.")


@tool(needs="nothing", replay="comment")
async def cua_start_session(call: Call, args: SessionArgs) -> SessionState:
    """Begin a session, or open an ended one again."""
    return SessionState(session=memory(call).sessions.start(args.session), active=True)


@tool(needs="nothing", replay="comment")
async def cua_end_session(call: Call, args: CuaArgs) -> SessionState:
    """End a session, the implicit one too, and the apps launched in them. Then call cua_start_session."""
    kept, runner, killed = memory(call), call.session.runner, []
    ended = kept.sessions.end(args.session)
    kept.forget_pictures()
    if runner and call.session.running and kept.launched in [(runner.app, label) for label in ended]:
        killed.append(runner.app.process.pid or 0)
        await asyncio.shield(runner.stop())
    for program, label in list(desk(call).programs.items()):
        if label in ended and await desk(call).end(program):
            killed.append(program.pid)
    return SessionState(session=ended[0], active=False, killed_pids=killed)


def _command(args: LaunchArgs) -> list[str]:
    given = args.launch_path, args.name, args.bundle_id, args.aumid, *(args.additional_arguments or [])
    if any("\0" in (text or "") for text in (*given, *(args.urls or []))):
        raise bad_argument("A path, name or argument cannot hold a NUL character.", "Give it without one.")
    name = args.name or args.bundle_id or args.aumid
    command = (
        launching.split(args.launch_path) if args.launch_path else launching.by_name(name) if name else []
    )
    return command and [*command, *(args.additional_arguments or []), *(args.urls or [])]


def _is_driven(call: Call, args: LaunchArgs, start: StartArgs) -> bool:
    """Whether the app that we drive was started the same way."""
    earlier = call.app.start_args
    return (
        bool(call.session.runner and isinstance(call.session.runner.spec, Launch))
        and (start.main or start.executable_path) == (earlier.get("main") or earlier.get("executable_path"))
        and all(word in (earlier.get("args") or []) or word in (args.urls or []) for word in start.args or [])
    )


async def _driven(call: Call, args: LaunchArgs, notes: list[str]) -> Launched:
    surfaces = await list_surfaces(call, await looking(call, args))
    owned = [one for one in surfaces if one.pid == own_pid(call)]
    return Launched.of(call.app.process.pid or 0, args.name, owned, notes)


async def _open_links(call: Call, args: LaunchArgs) -> Launched:
    """A link of a scheme of its own goes to the app that we drive, if that listens for links."""
    links = [launching.link(url) for url in args.urls or []]
    if not links:
        raise bad_argument("cua_launch_app was not told what to start.", "Give launch_path, name or urls.")
    others = []
    for url in links:
        is_own = call.session.running and call.app.has_agent and not url.lower().startswith(_SYSTEM_LINKS)
        if not (is_own and await call.app.main(protocol.open_url(url))):
            await open_link(url, desk(call).env(call))
            others.append(url)
    if len(others) < len(links):
        return await _driven(call, args, ["It was already running."])
    note = "The system's default app was handed the links. Find its window with cua_list_windows."
    return Launched(pid=0, name="", windows=[], notes=[note])
