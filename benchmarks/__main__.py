"""Run the chosen parts, and print their results as Markdown."""

import argparse
import asyncio
import json
import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from benchmarks.contenders import PEERS
from benchmarks.parts import flood, heap, jobs, latency, native, overhead, rows, schemas, soak
from benchmarks.setting import HERE, Options, electron_binary

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (latency, overhead, schemas, jobs, flood, rows, heap, native, soak)
}


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="dev.py bench",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:8} {part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="the parts to run (default: all)")
    parser.add_argument("--rounds", type=int, default=5, help="turns for each contender (default: 5)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies calls, events, rows and restarts")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS), help="default: all")
    parser.add_argument("--output", type=Path, default=HERE.parent / ".dev" / "benchmark.md")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(sorted(unknown))}; choose from {', '.join(PARTS)}")
    if arguments.rounds < 1 or arguments.scale <= 0:
        parser.error("--rounds and --scale must be above 0")
    if "ELECTRON_BINARY" not in os.environ:
        parser.error("ELECTRON_BINARY is not set; `python3 scripts/dev.py bench` sets up everything")
    return arguments


def _heading(options: Options) -> str:
    electron = subprocess.check_output(
        [electron_binary(), "--print", "process.versions.electron"],
        env={**os.environ, "ELECTRON_RUN_AS_NODE": "1"},
        text=True,
    )
    pinned = json.loads((HERE / "package.json").read_bytes())["devDependencies"]
    facts = [
        f"{platform.system()} {platform.machine()}",
        f"{os.cpu_count()} cores",
        f"Python {platform.python_version()}",
        f"Playwright {version('playwright')}",
        f"Electron {electron.strip()}",
        *(f"{name} {pinned[name]}" for name in options.peers),
    ]
    return f"# Benchmark\n\n{', '.join(facts)}.\n"


def main() -> None:
    arguments = _parse()
    options = Options(arguments.peers, arguments.rounds, arguments.scale)
    sections = [_heading(options)]
    print(sections[0], flush=True)
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    for name in arguments.parts or PARTS:
        print(f"Running {name}", file=sys.stderr, flush=True)
        sections.append(asyncio.run(PARTS[name].run(options)).markdown())
        print(sections[-1], flush=True)
        arguments.output.write_text("\n".join(sections), encoding="utf-8")
    print(f"Written to {arguments.output}", file=sys.stderr)


main()
