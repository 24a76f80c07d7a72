"""Keeps an app's process running: starts it, follows it through relaunches, and ends it."""

import asyncio
import contextlib
import dataclasses
import functools
import os
import time
from pathlib import Path
from typing import Any

from electroscope.app.app import App
from electroscope.app.intake import now
from electroscope.app.protocol import LockRefused, Ready, Relaunch, TrayCreated
from electroscope.app.remote import DevServer, resolve_attach
from electroscope.core.errors import ToolError
from electroscope.core.records import WindowRecord
from electroscope.core.wire import E
from electroscope.electron import display
from electroscope.electron.binary import allows_inspector
from electroscope.electron.command_line import with_flags
from electroscope.electron.failures import exit_status
from electroscope.electron.ground import Ground, Grounds
from electroscope.electron.offspring import Offspring, Survivor
from electroscope.electron.process import Process
from electroscope.electron.protocol import AgentFailed, Listening, release
from electroscope.electron.spec import Attach, DevCommand, Launch, Spec

_FUSE_NOTE = (
    "The app's inspect fuse is off, so no agent runs in its main process: eval_main, IPC, menus, native "
    "dialogs and main's requests answer no_agent. Page tools and windows' console and network work."
)


class Runner:
    def __init__(self, app: App, spec: Spec, ground: Ground, grounds: Grounds) -> None:
        self.app = app
        self.spec = spec
        self.notes: list[str] = []
        self._seen: dict[type, Any] = {}
        self.survivors: list[Survivor] = []
        """What the app had started, and was still there after its last stop."""
        self._ground = ground
        self._grounds = grounds
        self._dev: DevServer | None = None
        self._following: asyncio.Task[None] | None = None
        self._cleaning: asyncio.Task[None] | None = None
        app.process = Process(self._ground.scratch, app.intake.receive)
        app.restarting = True
        for kind in (Ready, Listening, LockRefused, Relaunch, TrayCreated, AgentFailed):
            app.intake.on(kind, functools.partial(self._see, kind))

    def seen(self, kind: type[E]) -> E | None:
        """One of the current process's events that say how far its start has come."""
        return self._seen.get(kind)

    def _see(self, kind: type, event: object) -> None:
        self._seen[kind] = event

    async def start(self) -> None:
        """Start the first process, and return while it starts up."""
        self._ground.expect_process()
        self.notes = []
        if isinstance(self.spec, Attach):
            self.spec = await resolve_attach(self.spec)
            self.app.env = dict(os.environ)
        else:
            self.app.env = {k: v for k, v in self.spec.env.items() if k != "ELECTRON_RUN_AS_NODE"}
            if not display.has_display(self.app.env):
                self.app.env |= await asyncio.shield(self._ground.display())
                # From Electron 38 on, this variable alone makes it look for a Wayland compositor.
                if self.app.env.get("XDG_SESSION_TYPE") == "wayland":
                    self.app.env["XDG_SESSION_TYPE"] = "x11"
                self.notes.append(display.NOTE.format_map(self.app.env))
        await self._begin()

    async def restart(self) -> None:
        if not self._cleaning:
            self._ground.expect_process()
        await self._halt()
        self.app.process.confirm_gone()
        self.app.interrupt(ToolError("ERROR", "app_restarted", "The app was restarted.", "Call again."))
        if self._cleaning:
            await self._cleaning
            self._ground = await self._grounds.take()
            self._cleaning = self.app.ended = None
        await self.start()
        self.notes += [one.note() for one in self.survivors]

    async def stop(self) -> None:
        """End the app, or let go of an attached one, and remove what it ran on."""
        await self._halt()
        self._end(ToolError("NOT_RUNNING", "not_running", "The app was stopped.", "Call start_app."))
        assert self._cleaning
        await asyncio.shield(self._cleaning)

    async def _halt(self) -> None:
        if self._following and self._following is not asyncio.current_task():
            self._following.cancel()
        alive = self.app.process.relay.connected
        ours = alive and not isinstance(self.spec, Attach)
        offspring = Offspring((self._dev or self.app.process).pid if ours else None)
        await self.app.process.stop()
        if self._dev:
            await self._dev.stop()
        self._dev = None
        if ours:
            self.survivors = await offspring.survivors(end=self.app.process.forced)
        if alive:
            self._note("app_exited", "detached" if isinstance(self.spec, Attach) else "stopped")

    async def _begin(self) -> None:
        self.app.restarting = True
        await self._start_command()
        self._renew()
        self._following = self.app.intake.spawn(self._follow())

    async def _start_command(self) -> None:
        if isinstance(self.spec, DevCommand):
            self._dev = DevServer(self._ground.scratch, self.app.intake)
            await self._dev.start(self.spec, self.app.env, self._flags(self.spec))

    def _renew(self) -> None:
        self._seen = {}
        self.app.sources.forget()
        self.app.blind_spots.forget()
        self.app.output.error, self.app.output.fatal = None, False
        self.app.started = time.monotonic()
        self.app.process = Process(self._ground.scratch, self.app.intake.receive)

    async def _follow(self) -> None:
        try:
            while await self._run_once():
                self.app.restarting = True
                error = "The app restarted itself."
                self.app.interrupt(ToolError("ERROR", "app_restarted", error, "Call again."))
                self._renew()
        except (ToolError, OSError) as error:
            self.app.process.exit = self.app.process.exit or {
                "t": 0,
                "error": getattr(error, "error", str(error)),
            }
        exit = self.app.process.exit or {"t": 0}
        output = list(self.app.output.last_lines)[-10:]
        hint = "console_logs still has its output. Call start_app to run it again."
        details = {"exitCode": exit.get("code"), "signal": exit.get("signal"), "output": output}
        self._end(ToolError("NOT_RUNNING", "app_exited", f"The app {exit_status(exit)}.", hint, **details))

    async def _run_once(self) -> bool:
        """See one process from its start to its end. Returns whether another follows."""
        app, process = self.app, self.app.process
        if not await self._connect(process):
            return False
        gone = app.intake.spawn(process.relay.closed.wait())
        await app.intake.until(lambda: process.exit or gone.done() or self.seen(Listening))
        # The agent is in place before Electron answers, so by now it has reported or never will.
        await app.intake.until(lambda: process.exit or not process.agent_due, 3)
        process.agent_due = False
        with contextlib.suppress(ToolError):
            if not process.exit:
                self._note("app_started", f"pid {process.pid}")
                await asyncio.wait([app.intake.spawn(state.connected()) for state in app.states.values()])
                app.restarting = False
                app.intake.notify()
                await process.main.call(release())
        await app.intake.until(lambda: process.exit or gone.done())
        gone.cancel()
        # Main's last events come over its own link.
        with contextlib.suppress(TimeoutError):
            if process.main.connected and not isinstance(self.spec, Attach):
                await asyncio.wait_for(process.main.closed.wait(), 0.5)
        self._note("app_exited", exit_status(process.exit or {"t": 0}))
        relaunch = self.seen(Relaunch)
        follows = bool(self._dev) or (relaunch is not None and isinstance(self.spec, Launch))
        app.restarting = follows
        await process.close()
        if relaunch and isinstance(self.spec, Launch):
            executable = Path(relaunch.get("execPath") or self.spec.executable)
            self.spec = dataclasses.replace(
                self.spec, executable=executable, args=relaunch.get("args", self.spec.args)
            )
        elif relaunch and self._dev:
            await self._dev.stop()
            await self._start_command()
        return follows

    async def _connect(self, process: Process) -> bool:
        spec = self.spec
        if isinstance(spec, Attach):
            await process.prepare(early=False, piped=False, flags=[])
            process.agent_due = spec.inspect_url is not None
            process.connect(
                self._ground.take_supervisor(),
                remote={"cdpUrl": spec.cdp_url, "inspectUrl": spec.inspect_url},
            )
        elif isinstance(spec, Launch):
            process.agent_due = await asyncio.to_thread(allows_inspector, spec.executable)
            if not process.agent_due and _FUSE_NOTE not in self.notes:
                self.notes.append(_FUSE_NOTE)
            flags = [*(["--inspect-brk=127.0.0.1:0"] if process.agent_due else []), *self._flags(spec)]
            flags.append("--remote-debugging-pipe")
            await process.prepare(early=True, piped=True, flags=flags)
            args = with_flags(spec.args, flags, hidden=process.agent_due)
            command = {"executable": str(spec.executable), "args": args, "cwd": str(spec.cwd)}
            process.connect(
                self._ground.take_supervisor(),
                launch={**command, "env": self.app.env, "inject": process.agent_due},
            )
        else:
            assert self._dev
            return await self._dev.connect(process, self._ground)
        return True

    def _flags(self, spec: Launch | DevCommand) -> list[str]:
        flags = [] if spec.sandbox or "--no-sandbox" in spec.args else ["--no-sandbox"]
        if spec.user_data_dir:
            profile = self._ground.scratch / "profile" if spec.user_data_dir == "temp" else spec.user_data_dir
            flags.append(f"--user-data-dir={profile}")
        return flags

    def _note(self, event: str, detail: str) -> None:
        self.app.intake.add(WindowRecord(t=now(), event=event, detail=detail))

    def _end(self, error: ToolError) -> None:
        self.app.restarting = False
        self.app.ended = self.app.ended or error
        self.app.interrupt(error)
        self._cleaning = self._cleaning or asyncio.create_task(self._clean())

    async def _clean(self) -> None:
        await self.app.process.close()
        if self._dev:
            await self._dev.stop()
        await self._ground.close()
        self._grounds.prepare()
