"""Installed in a new environment far from the checkout, `electroscope` drives an app."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from support.client import FIXTURES, ROOT, connect, environment

# Nothing may lead back to the checkout, nor to the repository that a git hook runs the tests in.
ENVIRONMENT = {
    name: value for name, value in environment().items() if not name.startswith(("PYTHON", "GIT_"))
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of its own, so that the test sees uncommitted work, and nothing that git ignores."""
    repository = folder / "electroscope.git"
    run("git", "init", "--bare", repository, cwd=folder)
    git = ["git", "--git-dir", repository, "--work-tree", ROOT]
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, *settings, "commit", "--no-verify", "--message", "Snapshot", cwd=ROOT)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_drives_an_app(source, tmp_path):
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    commands = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env"]
    run(*pip, "install", "--no-compile", source(tmp_path), cwd=tmp_path)
    leave_out = shutil.ignore_patterns("node_modules", ".*")
    app = shutil.copytree(FIXTURES / "notes", tmp_path / "notes", ignore=leave_out)

    with connect(tmp_path, command=[str(commands / "electroscope")], env=ENVIRONMENT) as mcp:
        mcp.start(app)
        mcp.click(selector="#save")
        mcp.wait_for_selector(selector="#status:has-text('Saved')")
        assert 'button "Publish"' in mcp.snapshot()["snapshot"]
        assert mcp.main("return electron.app.getName()") == "Notes"
        assert mcp.console_logs(match="is starting")["total"] == 1

    where = [commands / "python", "-c", "import electroscope; print(electroscope.__file__)"]
    assert Path(run(*where, cwd=tmp_path)).resolve().is_relative_to(tmp_path.resolve())
