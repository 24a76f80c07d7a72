"""Writes docs/tools.md and the answer to `tools/list` from the tools' declarations. With --check, fails if
either is out of date."""

import json
import sys
from pathlib import Path
from typing import get_args

from electroscope.core.schema import Schema, flat_schema
from electroscope.dispatch.tool import Tool
from electroscope.features import FEATURES, TOOLS, ToolSet, select
from electroscope.frontends.servers import listing

PAGE = Path(__file__).resolve().parents[1] / "docs" / "tools.md"

INTRODUCTION = """\
# Tool reference

Generated from the code by `scripts/reference.py`. [Conventions](conventions.md) covers what all tools
share: errors, selectors, refs, deadlines and cursors. A *core* tool is in the short list of `--tools core`.
An *action* also returns [`effects`](effects.md). A result field in brackets is left out when it does not
apply.
"""


def kind(schema: Schema) -> str:
    if "enum" in schema:
        return " \\| ".join(f"`{value}`" for value in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {kind(schema['items'])}"
    if "properties" in schema:
        return f"{{{', '.join(schema['properties'])}}}"
    return str(schema.get("type", "any"))


def cell(text: str) -> str:
    return text.replace("|", "\\|").replace("<", "&lt;")


def result_lines(schema: Schema, indent: str = "") -> list[str]:
    lines = []
    for name, field in schema.get("properties", {}).items():
        if name == "effects":
            continue
        always = name in schema.get("required", ()) or "default" in field
        said = f": {cell(field['description'])}" if "description" in field else ""
        lines.append(f"{indent}- {f'`{name}`' if always else f'[`{name}`]'}{said}")
        lines += result_lines(field.get("items", field), indent + "  ")
    # Names alone read better on one line.
    if lines and all(line.startswith(f"{indent}- ") and line.endswith(("`", "`]")) for line in lines):
        return [f"{indent}- " + ", ".join(line.removeprefix(f"{indent}- ") for line in lines)]
    return lines


def section(tool: Tool) -> str:
    marks = ", ".join(
        mark for mark, holds in (("core", tool.traits.core), ("action", tool.is_action)) if holds
    )
    parts = [f"### `{tool.name}`", cell(tool.description) + (f" *({marks})*" if marks else "")]
    args = flat_schema(tool.args)
    rows = ["| Argument | Type | Default | |", "| --- | --- | --- | --- |"]
    for name, field in args["properties"].items():
        default = f"`{json.dumps(field['default'])}`" if "default" in field else ""
        default = "required" if name in args.get("required", ()) else default
        rows.append(f"| `{name}` | {kind(field)} | {default} | {cell(field.get('description', ''))} |")
    if args["properties"]:
        parts.append("\n".join(rows))
    if result := result_lines(flat_schema(tool.result)):
        parts += ["Returns:", "\n".join(result)]
    return "\n\n".join(parts)


def render() -> str:
    areas = [(feature.title, feature.tools) for feature in FEATURES]
    index = [f"| {area} | {', '.join(f'[`{t.name}`](#{t.name})' for t in tools)} |" for area, tools in areas]
    pages = ["\n\n".join([f"## {area}", *map(section, tools)]) for area, tools in areas]
    table = "\n".join(["| Area | Tools |", "| --- | --- |", *index])
    return "\n\n".join([INTRODUCTION.rstrip(), table, *pages]) + "\n"


def render_listing() -> str:
    entries = []
    for tool in TOOLS.values():
        listed = {"name": tool.name, "description": tool.description, "inputSchema": flat_schema(tool.args)}
        marks = {"annotations": {"readOnlyHint": True}} if tool.traits.read_only else {}
        sets = [name for name in get_args(ToolSet) if tool in select(name)]
        entries.append(json.dumps({"tool": listed | marks, "sets": sets}, ensure_ascii=False))
    return "[\n" + "\n,\n".join(entries) + "\n]\n"


if __name__ == "__main__":
    for file, text in ((PAGE, render()), (listing.FILE, render_listing())):
        if "--check" not in sys.argv:
            file.write_text(text, encoding="utf-8", newline="\n")
        elif file.read_text(encoding="utf-8") != text:
            sys.exit(f"{file.name} is out of date: run scripts/dev.py generate.")
