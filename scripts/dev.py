#!/usr/bin/env python3
"""Run the demo, tests, linters or benchmark. Each command first sets up whatever it needs."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from devkit import electron, node, python, system
from devkit.steps import ROOT, SetupError, call, say

GENERATORS = [ROOT / "scripts" / name for name in ("protocol.py", "stubs.py", "reference.py")]


def prepare_app(*desktop: str, version: str | None = None) -> tuple[Path, dict[str, str]]:
    """Get ready to drive the fixtures. Returns the Python to use and the variables that it needs."""
    interpreter = python.environment()
    node.build_fixtures()
    binary = electron.binary(electron.CURRENT, version)
    system.require_desktop(binary, *desktop)
    return interpreter, {electron.CURRENT.variable: str(binary), **system.sandbox_variables()}


def prepare_tests(version: str | None = None, older: str | None = None) -> tuple[Path, dict[str, str]]:
    interpreter, variables = prepare_app(
        "Xvfb", "openbox", "xdotool", "xev", "weston", "Xwayland", version=version
    )
    system.require_native_apps()
    system.require("git")
    node.install(ROOT)
    return interpreter, {**variables, electron.OLDER.variable: str(electron.binary(electron.OLDER, older))}


def setup(_: list[str]) -> int:
    """Set up everything, and print the variables that a plain pytest needs."""
    variables = prepare_tests()[1]
    for name, value in variables.items():
        print(f"{name}={value}")
    return 0


def demo(arguments: list[str]) -> int:
    """Debug the fixture app through a real MCP client, and leave a screenshot."""
    interpreter, variables = prepare_app() if system.has_display() else prepare_app("Xvfb")
    return call(interpreter, ROOT / "scripts" / "demo.py", *arguments, variables=variables)


def test(arguments: list[str]) -> int:
    """Run every test, with --electron VERSION and --older VERSION if given. The rest goes to pytest."""
    lanes = argparse.ArgumentParser(prog="dev.py test", add_help=False, allow_abbrev=False)
    lanes.add_argument("--electron")
    lanes.add_argument("--older")
    chosen, arguments = lanes.parse_known_args(arguments)
    interpreter, variables = prepare_tests(chosen.electron, chosen.older)
    # Only on Linux has each app a display of its own, with its own focus and clipboard.
    pytest_arguments = arguments or (["-n", "2", "--dist", "loadfile"] if system.LINUX else [])
    # The tests' own files are in UTF-8. The servers that they start keep the system's encoding.
    return call(interpreter, "-X", "utf8", "-m", "pytest", *pytest_arguments, variables=variables)


def generate(_: list[str]) -> int:
    """Write the files that are made from the declarations of tools and messages."""
    return max(call(python.environment(), script) for script in GENERATORS)


def lint(_: list[str]) -> int:
    """Run ruff, mypy, import-linter, biome and tsc, and check the generated files."""
    interpreter = python.environment()
    node.install(ROOT)
    checks: dict[str, list[str | Path]] = {
        "ruff check": [interpreter, "-m", "ruff", "check"],
        "ruff format": [interpreter, "-m", "ruff", "format", "--check"],
        "mypy": [interpreter, "-m", "mypy"],
        "import-linter": [interpreter.with_name("lint-imports"), "--no-logo"],
        **{script.name: [interpreter, script, "--check"] for script in GENERATORS},
        "biome": [node.tool("biome"), "check", "--error-on-warnings"],
        "tsc": [node.tool("tsc")],
    }
    failed = []
    for name, command in checks.items():
        say(name)
        if call(*command):
            failed.append(name)
    say(f"Failed: {', '.join(failed)}" if failed else "All checks passed")
    return 1 if failed else 0


def bench(arguments: list[str]) -> int:
    """Measure Electroscope against its peers. See `bench --help`."""
    interpreter, variables = prepare_app("Xvfb")
    node.install(ROOT / "benchmarks")
    if system.LINUX:
        system.require("openbox")
        system.require_native_apps()
        python.install_apart(ROOT / "benchmarks/requirements.txt", ROOT / ".dev/cua-driver")
    # As an install does, or a cold start would be measured with the compiler in it.
    call(interpreter, "-m", "compileall", "-q", ROOT / "controller")
    # Every contender gets the same screen, and no mouse but its own.
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24"] if system.LINUX else []
    return call(*screen, interpreter, "-m", "benchmarks", *arguments, variables=variables)


COMMANDS: dict[str, Callable[[list[str]], int]] = {
    command.__name__: command for command in (setup, demo, test, generate, lint, bench)
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"  {name:8} {command.__doc__}" for name, command in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS)
    # Only the first word is ours, so that `test --help` reaches pytest.
    command = COMMANDS[parser.parse_args(sys.argv[1:2]).command]
    try:
        return command(sys.argv[2:])
    except SetupError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
