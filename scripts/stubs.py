"""Write the Python API's type stub from the tools' declarations. With --check, say whether it is stale."""

import inspect
import re
import sys
import types
import typing
from pathlib import Path
from typing import Any

CONTROLLER = Path(__file__).resolve().parents[1] / "controller"
STUB = CONTROLLER / "electroscope" / "frontends" / "api" / "methods.pyi"

# Arguments that name files, and so take a Path too.
PATHS = re.compile(r"main|cwd|path|files|compare_to|.*_(paths?|dir|file)")

HEAD = """\
# Written by scripts/stubs.py from the tools' declarations. Do not edit.
# fmt: off
# ruff: noqa
import inspect
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from electroscope.dispatch.tool import Tool
{imports}

_Path: TypeAlias = str | os.PathLike[str]

def on_the_wire(tool: str, keywords: Mapping[str, Any]) -> dict[str, Any]: ...
def signature(tool: Tool) -> inspect.Signature: ...
"""


def spell(annotation: Any, text: str) -> str:
    """An argument's type, with `text` for each string in it."""
    origin, members = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return spell(members[0], text)
    if origin in (typing.Union, types.UnionType):
        return " | ".join(dict.fromkeys(spell(member, text) for member in members))
    if origin is typing.Literal:
        return f"Literal[{', '.join(map(repr, members))}]"
    if origin in (list, tuple):
        return f"Sequence[{spell(members[0], text)}]"
    if origin is dict:
        return f"Mapping[str, {spell(members[1], text)}]"
    if hasattr(annotation, "model_fields"):
        return "Mapping[str, Any]"
    return {str: text, int: "int", float: "float", bool: "bool", type(None): "None"}.get(annotation, "Any")


def render() -> str:
    sys.path.insert(0, str(CONTROLLER))
    from electroscope.features import select
    from electroscope.frontends.api.methods import signature

    tools = {tool.name: tool for tool in sorted(select(), key=lambda tool: tool.name)}

    def typed(tool: str) -> dict[str, tuple[str, bool]]:
        """Each keyword's type, and whether it is required."""
        keywords = list(signature(tools[tool]).parameters.values())[1:]
        takes_path = {p.name for p in keywords if PATHS.fullmatch(p.name) and not tool.startswith("menu_")}
        return {
            p.name: (
                spell(p.annotation, "_Path" if p.name in takes_path else "str"),
                p.default is inspect.Parameter.empty,
            )
            for p in keywords
        }

    def alias(module: str) -> str:
        return "_" + module.removeprefix("electroscope.").replace(".", "_")

    modules = sorted({tool.result.__module__ for tool in tools.values()})
    lines = [HEAD.format(imports="\n".join(f"import {module} as {alias(module)}" for module in modules))]
    for title, starter, first in (
        ("StartOptions", "start_app", "main"),
        ("AttachOptions", "attach_app", "cdp_url"),
    ):
        lines.append(f"class {title}(TypedDict, total=False):")
        lines += [f"    {name}: {kind}" for name, (kind, _) in typed(starter).items() if name != first]
        lines.append("")
    for title, prefix in (("Methods", "def"), ("AsyncMethods", "async def")):
        lines.append(f"class {title}:")
        for tool in tools.values():
            keywords = [
                f"{n}: {kind}{'' if must else ' = ...'}" for n, (kind, must) in typed(tool.name).items()
            ]
            listed = ", ".join(["self", "*", *keywords] if keywords else ["self"])
            result = f"{alias(tool.result.__module__)}.{tool.result.__name__}"
            lines += [f"    {prefix} {tool.name}({listed}) -> {result}:", f"        {tool.description!r}"]
        lines.append("")
    return "\n".join(lines)


def main() -> int:
    stub = render()
    if "--check" not in sys.argv:
        STUB.write_text(stub, encoding="utf-8", newline="\n")
    elif STUB.read_text(encoding="utf-8") != stub:
        print(f"{STUB.name} is stale. Run: python scripts/stubs.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
