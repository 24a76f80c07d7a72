"""The pytest plugin. pytest loads it in every project, so it imports the rest only when a test launches."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import pytest

from electroscope.core.errors import ToolError

if TYPE_CHECKING:
    from electroscope.frontends.api.apps import App
    from electroscope.frontends.api.methods import AttachOptions, StartOptions

_SETTINGS = {
    "main": "the main script or app folder that the electron_app fixture launches",
    "executable": "the Electron to run, or a packaged app",
    "results": "where a failed test's screenshot and report go (default: electroscope-results)",
}
_LAUNCHER = pytest.StashKey["Launcher"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("electroscope")
    for name, about in _SETTINGS.items():
        group.addoption(f"--electron-{name}", metavar="PATH", help=about)
        parser.addini(f"electron_{name}", about)
    parser.addini("electron_args", "arguments for every launch", type="args")
    group.addoption("--electron-shared-display", action="store_true", help="keep DISPLAY under xdist too")


class Launcher:
    """Starts the apps of one test. Each has a profile and a folder of its own, and ends with the test."""

    def __init__(self, config: pytest.Config, folders: pytest.TempPathFactory, test: Path) -> None:
        self._config = config
        self._test = test
        self._folders = folders
        self._apps: list[App] = []

    def launch(self, main: str | os.PathLike[str] | None = None, **options: Unpack[StartOptions]) -> App:
        """As `electroscope.launch`, but it starts at once, and pytest's settings fill in the rest."""
        __tracebackhide__ = True
        given: dict[str, Any] = {"user_data_dir": "temp", "main": main, **options}
        if not given.get("command"):
            if not (main or given.get("executable_path")):
                given["main"] = _setting(self._config, "main")
            given["executable_path"] = given.get("executable_path") or _setting(self._config, "executable")
        given["args"] = [*self._config.getini("electron_args"), *(given.get("args") or ())]
        given["env"] = {**self._display(), **(given.get("env") or {})}
        return self._start("start_app", given)

    def attach(self, cdp_url: str, **options: Unpack[AttachOptions]) -> App:
        """As `electroscope.attach`."""
        __tracebackhide__ = True
        return self._start("attach_app", {"cdp_url": cdp_url, **options})

    def path(self, relative: str) -> str:
        """A path in the test's project: the nearest folder with a .git or a package.json, else its own."""
        from electroscope.app.workspace import project_root

        return os.path.normpath(project_root(self._test.resolve().parent) / relative)

    def keep_evidence(self, folder: Path) -> Iterator[str]:
        """Save each app's screenshot and report. Yields a line for each file, or why there is none."""
        for number, app in enumerate(self._apps, 1):
            suffix = f"-{number}" if number > 1 else ""
            for name, tool, arguments in (
                (f"screenshot{suffix}.png", "screenshot", {"timeout_ms": 8000}),
                (f"report{suffix}.html", "export", {"format": "html"}),
            ):
                try:
                    written = app.call(tool, **arguments).data["path"]
                    folder.mkdir(parents=True, exist_ok=True)
                    yield str(shutil.copyfile(written, folder / name))
                except (ToolError, OSError, TypeError) as error:
                    yield f"No {name}: {error}"

    def close(self) -> None:
        while self._apps:
            self._apps.pop().close()

    def _start(self, tool: str, arguments: dict[str, Any]) -> App:
        __tracebackhide__ = True
        from electroscope.frontends.api.apps import App

        app = App()
        # Listed before it starts: the report of an app that fails to start holds its output.
        self._apps.append(app)
        app.dispatcher.session.root = self._folders.mktemp("electroscope")
        app.call(tool, **arguments)
        return app

    def _display(self) -> dict[str, str]:
        """Workers on one display would take the focus from each other. With none, each app gets an Xvfb."""
        parallel = hasattr(self._config, "workerinput") and not self._config.getoption(
            "electron_shared_display"
        )
        if parallel and sys.platform == "linux" and shutil.which("Xvfb"):
            return {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11"}
        return {}


def _setting(config: pytest.Config, name: str) -> Path | None:
    """A path from the command line counts from where pytest was run, one from its ini file from that file."""
    if given := config.getoption(f"electron_{name}"):
        return config.invocation_params.dir / Path(given).expanduser()
    if given := config.getini(f"electron_{name}"):
        return (config.inipath.parent if config.inipath else config.rootpath) / Path(given).expanduser()
    return None


@pytest.fixture
def electron(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Launcher]:
    """`electron.launch(…)` starts an app on a temporary profile. A failure keeps a picture and a report."""
    launcher = request.node.stash[_LAUNCHER] = Launcher(request.config, tmp_path_factory, request.path)
    yield launcher
    launcher.close()


@pytest.fixture
def electron_app(electron: Launcher, pytestconfig: pytest.Config) -> App:
    """A fresh launch of the app that `electron_main` or `--electron-main` names."""
    if not (_setting(pytestconfig, "main") or _setting(pytestconfig, "executable")):
        pytest.fail("Set electron_main in pytest's configuration, or pass --electron-main.", pytrace=False)
    return electron.launch()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and (launcher := item.stash.get(_LAUNCHER, None)):
        results = (
            _setting(item.config, "results") or item.config.invocation_params.dir / "electroscope-results"
        )
        # The digest keeps apart two tests whose names differ only in what a file name cannot hold.
        digest = hashlib.sha256(item.nodeid.encode(errors="replace")).hexdigest()[:8]
        name = re.sub(r"[^\w.]+", "-", item.name, flags=re.ASCII).strip("-")[:80]
        if lines := list(launcher.keep_evidence(results / f"{name}-{digest}")):
            report.sections.append(("Electroscope", "\n".join(lines)))
    return report
