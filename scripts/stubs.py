"""Write the Python API's stub and `types.py` from the tools' declarations. --check says if they are stale."""

import inspect
import itertools
import json
import re
import sys
import textwrap
import types
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from electroscope.core.model import Model
from electroscope.core.records import Record
from electroscope.features import select
from electroscope.frontends.api.methods import signature

PACKAGE = Path(__file__).resolve().parents[1] / "controller" / "electroscope"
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

from electroscope import types
from electroscope.dispatch.tool import Tool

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


def render_stub() -> str:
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

    lines = [HEAD]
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
            result = f"types.{tool.result.__name__}"
            lines += [f"    {prefix} {tool.name}({listed}) -> {result}:", f"        {tool.description!r}"]
        lines.append("")
    return "\n".join(lines)


def models_in(annotation: Any) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
        inner = tuple(field.annotation for field in annotation.model_fields.values())
    else:
        inner = typing.get_args(annotation)
    for member in inner:
        yield from models_in(member)


def render_types() -> str:
    # The timeline's events are declared as plain records, and each is of one of these kinds.
    results = [*(tool.result for tool in select()), *Record.__subclasses__()]
    models = sorted({(model.__module__, model.__name__) for result in results for model in models_in(result)})
    names = sorted(name for _, name in models)
    assert len(set(names)) == len(names), (
        f"Two results share a name: {[n for n in names if names.count(n) > 1]}"
    )
    imports = (
        f"from {module} import {', '.join(name for _, name in group)}"
        for module, group in itertools.groupby(models, key=lambda model: model[0])
    )
    listed = textwrap.fill(
        ", ".join(map(json.dumps, names)), 110, initial_indent="    ", subsequent_indent="    "
    )
    about = '"""The classes of the tools\' results, and of their parts."""'
    return "\n".join([about, "", *HEAD.split("\n")[:3], *imports, "", f"__all__ = [\n{listed}\n]", ""])


def main() -> str | None:
    for name, text in (("frontends/api/methods.pyi", render_stub()), ("types.py", render_types())):
        if "--check" not in sys.argv:
            (PACKAGE / name).write_text(text, encoding="utf-8", newline="\n")
        elif (PACKAGE / name).read_text(encoding="utf-8") != text:
            return f"{name} is out of date: run scripts/dev.py generate."
    return None


if __name__ == "__main__":
    sys.exit(main())
