"""`electroscope call --list` and `call TOOL --help`, from the declarations. They need no server."""

import re
import textwrap
from typing import Any

from electroscope.core.errors import ToolError
from electroscope.core.schema import flat_schema
from electroscope.features import TOOLS, select
from electroscope.frontends.commands.output import OK, compact

_WIDTH = 100


def list_tools() -> int:
    for tool in sorted(select(), key=lambda tool: tool.name):
        print(f"{tool.name:24}{textwrap.shorten(tool.description, _WIDTH - 24, placeholder=' ...')}")
    return OK


def explain(name: str) -> int:
    if not (tool := TOOLS.get(name)):
        raise ToolError("UNKNOWN_TOOL", "unknown_tool", f"There is no tool {name!r}.", "See `call --list`.")
    schema = flat_schema(tool.args)
    print(
        f"usage: electroscope call {name} [--NAME VALUE ...]\n\n{textwrap.fill(tool.description, _WIDTH)}\n"
    )
    for key, about in schema["properties"].items():
        flag = re.sub("[A-Z]", lambda found: f"-{found[0].lower()}", key).replace("_", "-")
        notes = [
            "Required." if key in schema.get("required", ()) else "",
            about.get("description", ""),
            f"Default: {compact(about['default'])}." if "default" in about else "",
        ]
        print(f"{f'  --{flag} {_kind(about)}':34} {' '.join(filter(None, notes))}".rstrip())
    return OK


def _kind(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return "|".join(map(str, schema["enum"]))
    if schema.get("type") == "array":
        return f"'[{_kind(schema['items'])}, ...]'"
    if "properties" in schema:
        return f"{{{', '.join(schema['properties'])}}}"
    names = {"string": "TEXT", "integer": "N", "number": "N", "boolean": "[true|false]"}
    return names.get(schema.get("type", ""), "JSON")
