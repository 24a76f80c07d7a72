"""Starting and stopping where the systems differ most, and when a part of ours cannot do its work."""

import socket
import subprocess

import psutil
import pytest
from PIL import Image

import electroscope
from electroscope.electron.driver import node
from electroscope.electron.offspring import is_alive
from support.client import FIXTURES, OFFLINE, SERVER, connect, electron, environment, eventually
from support.systems import WINDOWS, command_line, posix_only

STARTS = FIXTURES / "quirks/starts"
PLAIN = "quirks/starts/plain.cjs"


def start_by(mcp, command, folder, args=(), **more):
    mcp.stop_app()
    return mcp.start_app(command=command, cwd=str(folder), args=[*OFFLINE, *args], userDataDir="temp", **more)


def test_a_dev_commands_app_gets_its_arguments_is_asked_to_quit_and_leaves_nothing(mcp, tmp_path):
    # As npm's shims do, a script hands the arguments on. And it leaves a server whose parent has gone.
    (tmp_path / "orphan.cjs").write_text("""
        const options = { detached: process.platform === "win32", stdio: "ignore" };
        const args = ["-e", "setTimeout(() => {}, 2e5)"];
        const server = require("child_process").spawn(process.execPath, args, options);
        require("fs").writeFileSync("pid", String(server.pid));
        server.unref();""")
    script = tmp_path / ("dev.cmd" if WINDOWS else "dev")
    lines = [command_line(node(), "orphan.cjs"), command_line(electron(), STARTS / "plain.cjs")]
    script.write_text("\n".join(lines) + (" %*" if WINDOWS else ' "$@"'))
    script.chmod(0o755)
    args = ["--q=a^b", "--p=%OS%$HOME", "--url=x?a=1&b=2", '{"a": "b|c"}', "my dir\\", "é"]
    name = "Path" if WINDOWS else "PATH"
    path = f"{tmp_path}{';' if WINDOWS else ':'}{environment()['PATH']}"
    start_by(mcp, "dev", tmp_path, args, env={name: path})
    assert mcp.main("return [process.argv.slice(2), process.env.PATH]") == [[*OFFLINE, *args], path]
    server = psutil.Process(int((tmp_path / "pid").read_text()))
    mcp.main("electron.app.on('will-quit', () => require('fs').writeFileSync('quit', ''))")
    mcp.stop_app()
    assert (tmp_path / "quit").exists()
    eventually(lambda: not is_alive(server))


def test_a_dev_commands_app_that_refuses_is_killed_and_that_is_said(mcp, tmp_path):
    pid = start_by(mcp, command_line(electron(), STARTS / "stubborn.cjs"), tmp_path)["pid"]
    app = psutil.Process(pid)
    assert mcp.stop_app()["forced"] and not is_alive(app)


def test_a_window_that_was_hidden_takes_the_pointer_and_is_pictured_as_it_is_now(mcp):
    mcp.start(PLAIN)
    mcp.screenshot()
    mcp.window_set(state="hidden")
    mcp.hover(selector="button")
    mcp.js("document.body.style.background = 'blue'")
    with Image.open(mcp.screenshot()["path"]) as picture:
        assert picture.convert("RGB").getpixel((150, 100)) == (0, 0, 255)


def test_an_app_and_its_children_do_not_outlive_its_supervisor(mcp):
    app = psutil.Process(mcp.start("quirks/starts/stubborn.cjs")["pid"])
    family = [app, *app.children(recursive=True)]
    assert any("setInterval" in " ".join(one.cmdline()) for one in family if is_alive(one))
    app.parent().kill()
    eventually(lambda: not any(map(is_alive, family)))
    assert mcp.fails("info")["reason"] == "app_exited"


# Windows itself ends an app with its supervisor.
@posix_only
def test_an_app_that_cannot_be_killed_is_not_called_stopped(monkeypatch, tmp_path):
    def refuse(process):
        raise psutil.AccessDenied(process.pid)

    unseen = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    options = {"executable_path": electron(), "args": OFFLINE, "user_data_dir": "temp", "env": unseen}
    with electroscope.launch(STARTS / "plain.cjs", cwd=tmp_path, **options) as app:
        # No test can make a process that it may not kill. This one at least never hears of the quit.
        stuck = psutil.Process(app.started.pid)
        stuck.suspend()
        stuck.parent().kill()
        monkeypatch.setattr(psutil.Process, "kill", refuse)
        for _ in range(2):
            with pytest.raises(electroscope.ToolError) as caught:
                app.stop_app()
            assert caught.value.reason == "not_stopped" and str(stuck.pid) in caught.value.error
        monkeypatch.undo()
    assert not is_alive(stuck)


@posix_only
def test_an_inspector_that_cannot_be_reached_ends_the_start(mcp, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        line = f"Debugger listening on ws://127.0.0.1:{deaf.getsockname()[1]}/id"
        wrapper = tmp_path / "wrapper"
        wrapper.write_text(f'#!/bin/sh\necho "{line}" >&2\nexec "{electron()}" "$@"\n')
        wrapper.chmod(0o755)
        mcp.stop_app()
        error = mcp.fails("start_app", **mcp.launch_args(PLAIN, executablePath=str(wrapper)))
    assert error["reason"] == "no_inspector" and "cannot be reached" in error["error"]


@pytest.mark.parametrize("broken", ["missing", "dies"])
def test_a_node_that_does_not_run_is_named(tmp_path, broken):
    variables = {"PLAYWRIGHT_NODEJS_PATH": str(tmp_path / "none")}
    if broken == "dies":
        variables = {"NODE_OPTIONS": "--require ./none.cjs"}
    with connect(tmp_path, env=environment(**variables)) as mcp:
        error = mcp.fails("start_app", **mcp.launch_args(PLAIN))
    assert error["reason"] == "no_driver" and "PLAYWRIGHT_NODEJS_PATH" in error["hint"]


def test_a_server_that_cannot_import_a_dependency_says_so_and_ends(tmp_path):
    (tmp_path / "pydantic_core.py").write_text("raise ImportError('DLL load failed')")
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(SERVER, cwd=tmp_path, env=environment(), **pipes) as server:
        assert server.wait(60) == 1 and b"DLL load failed" in server.stderr.read()


def test_a_dependency_that_is_imported_late_and_fails_is_named_by_each_call(tmp_path):
    (tmp_path / "greenlet.py").write_text("raise ImportError('DLL load failed')")
    with connect(tmp_path) as mcp:
        for error in (mcp.fails("start_app", **mcp.launch_args(PLAIN)), mcp.fails("info")):
            assert error["reason"] == "broken_install" and "DLL load failed" in error["error"]
