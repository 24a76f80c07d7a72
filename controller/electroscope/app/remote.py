"""Reaching an Electron that we did not start ourselves: an attached app, or a dev command's."""

import asyncio
import json
from pathlib import Path

from electroscope.app.intake import Intake
from electroscope.app.reader import get_text
from electroscope.core.builds import BuildReader
from electroscope.core.errors import ToolError
from electroscope.core.wire import is_event
from electroscope.electron.command_line import shell_line
from electroscope.electron.ground import Ground
from electroscope.electron.keeper import Keeper
from electroscope.electron.process import Process, new_mark
from electroscope.electron.protocol import Exit, Output
from electroscope.electron.scripts import INJECT
from electroscope.electron.spec import Attach, DevCommand


async def resolve_attach(spec: Attach) -> Attach:
    """Turn ports and http addresses into the WebSocket addresses behind them."""
    cdp = await _socket_of(spec.cdp_url, "version", "--remote-debugging-port")
    return Attach(cdp, spec.inspect_url and await _socket_of(spec.inspect_url, "list", "--inspect"))


async def _socket_of(address: str, listing: str, flag: str) -> str:
    if address.startswith(("ws://", "wss://")):
        return address
    base = f"127.0.0.1:{address}" if address.isdigit() else address
    base = base if base.startswith(("http://", "https://")) else f"http://{base}"
    try:
        found = json.loads(await asyncio.to_thread(get_text, f"{base.rstrip('/')}/json/{listing}"))
        [target] = [t for t in found if t["type"] == "node"] if isinstance(found, list) else [found]
        return str(target["webSocketDebuggerUrl"])
    except Exception as error:
        hint = f"Start the app with {flag}=PORT, and give http://127.0.0.1:PORT. Are two ports swapped?"
        raise ToolError(
            "NOT_FOUND", "no_debugger", f"No debugger answers for {flag} at {address}: {error!r}", hint
        ) from error


class DevServer:
    """A command such as `npm run dev`. A hook in each Electron that it starts loads the agent."""

    def __init__(self, scratch: Path, intake: Intake) -> None:
        self._ticket = scratch / "ticket.json"
        self._intake = intake
        self._keeper: Keeper | None = None
        self._ended: Exit | None = None
        self._mark = new_mark()
        self._flags: list[str] = []
        self._args: list[str] = []

    @property
    def pid(self) -> int | None:
        """Of the process above all of the command's."""
        return self._keeper.pid if self._keeper else None

    async def start(self, spec: DevCommand, env: dict[str, str], flags: list[str]) -> None:
        self._flags = flags
        self._args = [] if spec.args[:1] == ["--"] else spec.args
        # Chromium names its debugging port in the profile's folder, which it does not make.
        for flag in (*flags, *self._args):
            if flag.startswith("--user-data-dir="):
                (spec.cwd / flag.partition("=")[2]).mkdir(parents=True, exist_ok=True)
        hook = json.dumps(str(INJECT / "main" / "hook.cjs"), ensure_ascii=False)
        options = f"{env.get('NODE_OPTIONS', '')} --require {hook}".strip()
        env = {**env, "NODE_OPTIONS": options, "ELECTROSCOPE_TICKET": str(self._ticket)}
        if "--no-sandbox" in (*flags, *spec.args):
            env["ELECTRON_DISABLE_SANDBOX"] = "1"
        command = shell_line(spec)
        self._keeper = await Keeper.start(command=command, cwd=str(spec.cwd), env=env, mark=self._mark)
        self._intake.spawn(self._read(self._keeper))

    async def connect(self, process: Process, ground: Ground) -> bool:
        """Wait for the command's next Electron. False when the command ends first."""
        ground.expect_process()
        config = await process.prepare(early=True, piped=True, flags=[], mark=self._mark, announce=True)
        draft = self._ticket.with_suffix(".draft")
        ticket = {**config, "switches": self._flags, "args": self._args}
        draft.write_text(json.dumps(ticket), encoding="utf-8")
        draft.replace(self._ticket)
        await self._intake.until(lambda: process.debugger or self._ended)
        if not (debugger := process.debugger) or "url" not in debugger:
            process.exit = Exit(t=debugger["t"], error=debugger["error"]) if debugger else self._ended
            return False
        process.agent_due = process.hello is None
        process.connect(ground.take_supervisor(), remote={"cdpUrl": debugger["url"], "ours": True})
        return True

    async def stop(self) -> None:
        if self._keeper:
            await self._keeper.stop()

    async def _read(self, keeper: Keeper) -> None:
        builds = BuildReader()
        async for event in keeper.events():
            if is_event(event, Exit):
                self._ended = event
            self._intake.receive(event)
            # A line with a level is from the app's own `console`.
            printed = is_event(event, Output) and "level" not in event
            if printed and (build := builds.read(event["t"], event["text"])):
                self._intake.add(build)
        self._ended = self._ended or {"t": 0, "code": None}
