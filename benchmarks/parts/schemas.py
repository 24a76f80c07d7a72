"""What the list of tools costs a model's context."""

import json
import tempfile
from pathlib import Path

from benchmarks.client import connect
from benchmarks.contenders import Electroscope, field
from benchmarks.report import Table, verdict
from benchmarks.setting import LOAD, Options

LIMITS = {"default": 32_000, "core": 16_000}


def _size(tools: object) -> int:
    return len(json.dumps(tools, separators=(",", ":"), ensure_ascii=False).encode())


async def run(options: Options) -> Table:
    rows = []
    for choice, limit in LIMITS.items():
        with tempfile.TemporaryDirectory(prefix="bench-") as scratch:
            async with connect([*Electroscope.command(), "--tools", choice], Path(scratch), {}) as client:
                size = _size(client.tools)
        target = verdict(size <= limit, f"at most {limit:,}")
        rows.append([f"Electroscope, `{choice}`", str(len(client.tools)), f"{size:,}", target])
    for peer in field(options)[1:]:
        async with peer.running(LOAD) as server:
            rows.append([peer.name, str(len(server.client.tools)), f"{_size(server.client.tools):,}", ""])
    method = (
        "The tools as compact JSON. @playwright/mcp has its `vision` tools on, for dragging, "
        "and agent-browser all of its tools."
    )
    return Table("`tools/list`", method, ["Server", "Tools", "Bytes", "Target"], rows)
