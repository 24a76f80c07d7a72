"""Reaching an Electron that we did not start ourselves: an attached app, or a dev command's."""

import asyncio
import json
import os
import shlex
import subprocess
from pathlib import Path

from electroscope.app.intake import Intake
from electroscope.app.reader import get_text
from electroscope.core.errors import ToolError
from electroscope.core.wire import is_event
from electroscope.electron.driver import Driver
from electroscope.electron.keeper import Keeper
from electroscope.electron.process import Process
from electroscope.electron.protocol import DebuggingPort, Exit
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
        self._cdp_url: str | None = None
        self._flags: list[str] = []

    async def start(self, spec: DevCommand, env: dict[str, str], flags: list[str]) -> None:
        self._flags = flags
        hook = json.dumps(str(INJECT / "main" / "hook.cjs"), ensure_ascii=False)
        options = f"{env.get('NODE_OPTIONS', '')} --require {hook}".strip()
        env = {**env, "NODE_OPTIONS": options, "ELECTROSCOPE_TICKET": str(self._ticket)}
        if "--no-sandbox" in flags:
            env["ELECTRON_DISABLE_SANDBOX"] = "1"
        quoted = subprocess.list2cmdline(spec.args) if os.name == "nt" else shlex.join(spec.args)
        self._keeper = await Keeper.start(command=f"{spec.command} {quoted}", cwd=str(spec.cwd), env=env)
        self._intake.spawn(self._read(self._keeper))

    async def connect(self, process: Process, driver: Driver) -> bool:
        """Wait for the command's next Electron. False when the command ends first."""
        self._cdp_url = None
        config = await process.prepare(early=True, piped=True, flags=[])
        draft = self._ticket.with_suffix(".draft")
        draft.write_text(json.dumps({**config, "switches": self._flags}), encoding="utf-8")
        draft.replace(self._ticket)
        await self._intake.until(lambda: self._cdp_url or self._ended)
        if not self._cdp_url:
            process.exit = self._ended
            return False
        process.agent_due = process.hello is None
        process.connect(driver, remote={"cdpUrl": self._cdp_url})
        return True

    async def stop(self) -> None:
        if self._keeper:
            await self._keeper.stop()

    async def _read(self, keeper: Keeper) -> None:
        async for event in keeper.events():
            if is_event(event, DebuggingPort):
                self._cdp_url = event["url"]
            elif is_event(event, Exit):
                self._ended = event
            self._intake.receive(event)
        self._ended = self._ended or {"t": 0, "code": None}
