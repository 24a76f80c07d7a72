"""What `tools/list` answers. `scripts/reference.py` writes it down, so that no tool is imported for it."""

import json
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_suffix(".json")


def listed(tool_set: str) -> list[dict[str, Any]]:
    return [entry["tool"] for entry in json.loads(FILE.read_bytes()) if tool_set in entry["sets"]]
