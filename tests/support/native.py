"""A display whose windows a test can count, and an app that runs with no main agent."""

import contextlib
import re
import subprocess

from support.client import FIXTURES, OFFLINE, electron, environment, eventually
from support.systems import LINUX


@contextlib.contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.kill() if command[0] != "Xvfb" else process.terminate()
        process.wait()


@contextlib.contextmanager
def display():
    """A name for DISPLAY. It is empty where all apps share the one desktop."""
    if not LINUX:
        yield ""
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE, text=True) as xvfb, xvfb.stdout:
        yield f":{xvfb.stdout.readline().strip()}"


@contextlib.contextmanager
def managed_display():
    """The same, with a window manager."""
    with display() as name, contextlib.ExitStack() as stack:
        if name:
            env, ask = environment(DISPLAY=name), ["xdotool", "get_desktop"]
            stack.enter_context(running(["openbox"], env=env))
            eventually(lambda: not subprocess.run(ask, env=env, capture_output=True).returncode)
        yield name


def windows_on(name):
    """How many windows are on the screen, native boxes and menus among them."""
    search = ["xdotool", "search", "--onlyvisible", "--maxdepth", "1", "--name", ""]
    found = subprocess.run(search, env=environment(DISPLAY=name), capture_output=True, text=True)
    return len(found.stdout.split()) - 1


def shows_no_box(name):
    """Whether an app's one window is alone on the screen. Only a display of our own can tell otherwise."""
    return not name or windows_on(name) == 1


@contextlib.contextmanager
def without_agent(mcp, app, folder):
    """Attach to a fixture over CDP alone. Gives its display."""
    flags = [*OFFLINE, "--remote-debugging-port=0", f"--user-data-dir={folder}"]
    command = [electron(), *flags, "--no-sandbox", FIXTURES / app]
    log = folder / "log"
    with (
        display() as name,
        log.open("w") as output,
        running(command, env=environment(DISPLAY=name), stdout=output, stderr=output),
    ):
        address = eventually(lambda: re.search(r"DevTools listening on ws://([\d.:]+)", log.read_text()))[1]
        mcp.stop_app()
        assert mcp.attach_app(cdpUrl=f"http://{address}")["capabilities"]["main"] is False
        try:
            yield name
        finally:
            mcp.stop_app()
