"""Run commands, and skip the steps whose inputs have not changed."""

from __future__ import annotations

import hashlib
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SetupError(Exception):
    """Set-up cannot go on. The message says what to do."""


def say(message: str) -> None:
    print(f"dev: {message}", file=sys.stderr, flush=True)


def call(*command: str | Path, variables: Mapping[str, str] | None = None) -> int:
    """Run a command in the repository's root, on our own terminal, and return its exit status."""
    return subprocess.call(command, cwd=ROOT, env={**os.environ, **(variables or {})})


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """Run a command quietly and return what it printed. If it fails, the error holds its last lines."""
    line = shlex.join(map(str, command))
    try:
        done = subprocess.run(
            command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise SetupError(f"Could not run `{line}`: {error}") from error
    if done.returncode:
        tail = "\n".join((done.stdout + done.stderr).splitlines()[-30:])
        raise SetupError(f"`{line}` ended with status {done.returncode}:\n{tail}")
    return done.stdout


def succeeds(*command: str | Path) -> bool:
    try:
        run(*command)
    except SetupError:
        return False
    return True


def refresh(output: Path, inputs: Iterable[Path], make: Callable[[], None]) -> None:
    """Call `make`, unless the folder `output` was last made from these very `inputs`.

    The stamp lies in that folder and is written last, so a deleted or half-made folder is made again.
    """
    digest = hashlib.sha256()
    for path in sorted(inputs):
        digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    stamp = output / ".inputs"
    if stamp.is_file() and stamp.read_text() == digest.hexdigest():
        return
    stamp.unlink(missing_ok=True)
    make()
    output.mkdir(exist_ok=True)
    stamp.write_text(digest.hexdigest())
