"""A freshly installed app, whose `electron` package has not downloaded its binary yet."""

import hashlib
import json
import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from electroscope.electron.driver import node
from support.client import FIXTURES, OFFLINE, ROOT, SERVER, connect, electron, electron_version, environment
from support.packaging import copy_runtime, dist, package
from support.systems import MAC, WINDOWS

PACKAGE = ROOT / "node_modules" / "electron-types"
WANTED = json.loads((ROOT / "package.json").read_text())["devDependencies"]["electron-types"].split("@")[1]


class Mirror(BaseHTTPRequestHandler):
    """Sends the start of a download, and the rest when the test lets it."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("content-length", str(len(self.server.archive)))
        self.end_headers()
        self.wfile.write(self.server.archive[:2_500_000])
        if self.server.released.wait(60):
            self.wfile.write(self.server.archive[2_500_000:])

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    env = {name: value for name, value in environment().items() if "proxy" not in name.lower()}
    del env["ELECTRON_BINARY"]
    with connect(tmp_path_factory.mktemp("server"), env=env) as client:
        yield client


@pytest.fixture
def project(fresh, tmp_path):
    """With npm's real package, and the packages that its installer needs."""
    fresh.stop_app()
    shutil.copytree(FIXTURES / "quirks/starts", tmp_path, dirs_exist_ok=True)
    (tmp_path / "package.json").write_text('{"main": "plain.cjs"}')
    shutil.copytree(PACKAGE, tmp_path / "node_modules/electron")
    return tmp_path


@pytest.fixture
def mirror(project):
    """Its Electron is a script that runs the one at hand. Windows runs no such script, and gets a copy."""
    archived = project / "archived"
    if WINDOWS:
        copy_runtime(archived)
    else:
        script = archived / ("Electron.app/Contents/MacOS/Electron" if MAC else "electron")
        script.parent.mkdir(parents=True)
        script.write_text(f'#!/bin/sh\nexec "{electron()}" "$@"\n')
        script.chmod(0o755)
        (archived / "filler").write_bytes(os.urandom(3_000_000))
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    server.archive = Path(shutil.make_archive(project / "archive", "zip", archived)).read_bytes()
    server.released = threading.Event()
    sums = project / "node_modules/electron/checksums.json"
    digest = hashlib.sha256(server.archive).hexdigest()
    sums.write_text(json.dumps(dict.fromkeys(json.loads(sums.read_text()), digest)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.released.set()
    server.shutdown()


def arguments(project, port=1, **env):
    env |= {
        "ELECTRON_MIRROR": f"http://127.0.0.1:{port}/",
        "electron_config_cache": str(project / "cache"),
        "NODE_PATH": str(ROOT / "node_modules"),
    }
    return {"main": str(project), "args": OFFLINE, "userDataDir": "temp", "env": env}


def test_it_is_downloaded_with_progress_and_within_the_deadline(fresh, project, mirror):
    start = arguments(project, mirror.server_port)
    late = fresh.fails("start_app", **start, timeoutMs=500)
    assert (late["code"], late["reason"]) == ("TIMEOUT", "download_timeout")

    async def on_progress(_progress, _total, message):
        if message == f"Downloading Electron {WANTED}: 2 MB so far":
            mirror.released.set()

    call = partial(fresh.client.call_tool, "start_app", start, progress_callback=on_progress)
    started = json.loads(fresh.portal.call(call).content[0].text)
    assert started.get("title") == "Plain", started
    fresh.stop_app()
    assert fresh.start_app(**arguments(project))["title"] == "Plain"


def test_offline_it_says_what_to_do_and_takes_no_other_electron(fresh, project):
    inner = project / "packages" / "app"
    shutil.copytree(FIXTURES / "quirks/starts", inner)
    shutil.move(project / "node_modules", inner)
    copy_runtime(project / "node_modules/electron/dist")
    error = fresh.fails("start_app", **{**arguments(project), "main": str(inner / "plain.cjs")})
    assert error["reason"] == "no_electron" and f"Electron {WANTED} is downloaded" in error["error"]
    assert "cannot be reached" in error["error"]
    assert "ELECTRON_OVERRIDE_DIST_PATH" in error["hint"] and error["output"]


@pytest.mark.parametrize("how", ["ELECTRON_OVERRIDE_DIST_PATH", "ELECTRON_BINARY", "executablePath"])
def test_another_version_is_named(fresh, project, how):
    path = str(dist("older")) if "DIST" in how else electron("older")
    start = (
        {**arguments(project), how: path} if how == "executablePath" else arguments(project, **{how: path})
    )
    note = fresh.start_app(**start)["notes"][0]
    assert f"Electron {electron_version('older')}, not the project's {WANTED}" in note and how in note
    assert not (project / "node_modules/electron/dist").exists()


def by_command(project, **more):
    """With a dev tool that, like electron-vite, reads the package's path.txt and never loads the package."""
    (project / "tool.cjs").write_text("""
        const named = () => require("node:fs").readFileSync("node_modules/electron/path.txt", "utf8");
        const binary = process.env.ELECTRON_EXEC_PATH ?? `node_modules/electron/dist/${named()}`;
        require("node:child_process").spawn(binary, [".", ...process.argv.slice(2)], { stdio: "inherit" });
        """)
    return {
        **arguments(project, **more),
        "main": None,
        "command": f'"{node()}" tool.cjs',
        "cwd": str(project),
    }


def test_a_dev_command_gets_its_electron(fresh, project, mirror):
    error = fresh.fails("start_app", **by_command(project))
    assert "downloaded on first use" in error["error"] and "ELECTRON_MIRROR" in error["hint"]
    override = by_command(project, ELECTRON_OVERRIDE_DIST_PATH=str(dist("older")))
    assert "ELECTRON_OVERRIDE_DIST_PATH names it" in fresh.start_app(**override)["notes"][0]
    fresh.stop_app()
    mirror.released.set()
    assert fresh.start_app(**by_command(project, port=mirror.server_port))["title"] == "Plain"


def test_doctor_names_another_version(project):
    env = environment(ELECTRON_BINARY=electron("older"))
    done = subprocess.run([*SERVER, "doctor"], cwd=project, env=env, capture_output=True, check=True)
    (check,) = (check for check in json.loads(done.stdout)["checks"] if check["name"] == "version")
    assert check["status"] == "warning" and f"not the project's {WANTED}" in check["detail"]


def test_doctor_names_what_a_launch_lacks(tmp_path):
    command = [
        *SERVER,
        "doctor",
        package(tmp_path / "app", inspect_fuse=False),
        *(f"--arg={a}" for a in OFFLINE),
    ]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, check=True)
    launch = json.loads(done.stdout)["checks"][-1]
    assert launch["status"] == "warning" and "without these capabilities: main, " in launch["detail"]


def test_an_override_that_leads_nowhere(fresh, project):
    error = fresh.fails("start_app", **arguments(project, ELECTRON_OVERRIDE_DIST_PATH=str(project / "none")))
    assert error["reason"] == "no_electron" and "ELECTRON_OVERRIDE_DIST_PATH" in error["error"]
