"""A real second launch of the app. Only that has the arguments and `additionalData` that the app expects."""

import asyncio
import contextlib
import subprocess

import psutil

from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.electron.spec import DevCommand
from electroscope.features.os_events.protocol import await_instance, expect_instance

_QUIT_SECONDS = 3
_SPARE_SECONDS = 1
_HINT = "It must call requestSingleInstanceLock with the same userData folder as the first one."


async def launch_again(call: Call, arguments: list[str]) -> str | None:
    """Returns once main holds the event back and the second process has gone, with anything odd about it."""
    app, runner = call.app, call.session.runner
    own_profile = bool(runner and isinstance(runner.spec, DevCommand) and runner.spec.user_data_dir)
    how = await app.main(expect_instance(own_profile))
    silent = subprocess.DEVNULL
    try:
        second = await asyncio.create_subprocess_exec(
            *how.command, *arguments, cwd=how.cwd, env=how.env, stdin=silent, stdout=silent, stderr=silent
        )
    except (OSError, ValueError) as error:
        hint = "The app must run on this machine, and the arguments must fit a command line."
        raise ToolError("ERROR", "no_second_instance", f"It could not be started: {error}", hint) from error
    heard, ended = asyncio.ensure_future(app.main(await_instance())), asyncio.ensure_future(second.wait())
    try:
        patience = max(call.remaining_ms / 1000 - _SPARE_SECONDS, 0)
        await asyncio.wait([heard, ended], timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        if heard.done() or ended.done():
            await asyncio.wait([heard, ended], timeout=min(_QUIT_SECONDS, call.remaining_ms / 2000))
        if not heard.done():
            how_far = f"ended with code {second.returncode}" if ended.done() else "ran until the deadline"
            said = f"A second instance {how_far}, and the first one did not hear of it."
            raise ToolError("ERROR", "no_second_instance", said, _HINT)
        heard.result()
        return None if ended.done() else "The second instance did not quit by itself, and was ended."
    finally:
        heard.cancel()
        if not ended.done():
            _end(second.pid)


def _end(pid: int) -> None:
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                process.kill()
