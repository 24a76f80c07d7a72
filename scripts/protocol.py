"""Writes inject/protocol.d.ts from the `protocol.py` modules. With --check, fails if it is out of date."""

import dataclasses
import importlib
import inspect
import json
import sys
import types
import typing
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

import electroscope
from electroscope.core import wire

PACKAGE = Path(electroscope.__file__).parent
INJECT = PACKAGE.parents[1] / "inject"
TYPES = INJECT / "protocol.d.ts"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null", Any: "any"}
TABLES = {
    "MainCommands": wire.MainRequest,
    "RelayCommands": wire.RelayRequest,
    "PageCommands": wire.PageRequest,
}
Member = tuple[str, Any, bool]
"""Its name, its type, and whether it may be left out."""


class Speller:
    """Spells Python's types as TypeScript's, and collects an interface for each class among them."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._names: dict[type, str] = {}

    def type(self, kind: Any, *, incoming: bool = True) -> str:
        """`incoming` is from JavaScript, where pydantic takes a list for a named tuple too."""
        origin, members = typing.get_origin(kind), typing.get_args(kind)
        inner = (self.type(member, incoming=incoming) for member in members)
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(inner))
        if origin is typing.Literal:
            return " | ".join(map(json.dumps, members))
        if origin is list:
            return f"Array<{next(inner)}>"
        if origin is tuple:
            return f"[{', '.join(inner)}]"
        if origin is dict:
            return f"Record<string, {self.type(members[1], incoming=incoming)}>"
        if kind in PLAIN:
            return PLAIN[kind]
        return self._interface(kind, incoming) + " | Array<unknown>" * (incoming and issubclass(kind, tuple))

    def shape(self, members: list[Member], *, incoming: bool = True) -> str:
        spelt = []
        for name, kind, optional in members:
            text = self.type(kind, incoming=incoming)
            # The controller leaves out what is optional and None.
            spelt.append(
                f"{name}?: {text if incoming else text.removesuffix(' | null')}"
                if optional
                else f"{name}: {text}"
            )
        return f"{{ {'; '.join(spelt)} }}"

    def _interface(self, kind: Any, incoming: bool) -> str:
        if kind not in self._names:
            name = kind.__name__
            if name in self._names.values():
                name = kind.__module__.split(".")[2].title() + name
            self._names[kind] = name
            self.interfaces[name] = self.shape(members_of(kind), incoming=incoming)
        return self._names[kind]


def members_of(kind: Any) -> list[Member]:
    if issubclass(kind, BaseModel):
        fields = kind.model_fields.items()
        return [
            (f.alias or name, f.annotation, not f.is_required()) for name, f in fields if name != "effects"
        ]
    hints = typing.get_type_hints(kind)
    if issubclass(kind, dict):
        added = {"t", *(["targetId", "windowId"] if "targetId" in hints else [])}
        return [(name, hint, name in kind.__optional_keys__ | added) for name, hint in hints.items()]
    assert dataclasses.is_dataclass(kind) or issubclass(kind, tuple), f"{kind} cannot travel"
    parameters = inspect.signature(kind).parameters
    return [(name, hints[name], one.default is not one.empty) for name, one in parameters.items()]


def declarations() -> list[Any]:
    files = sorted(PACKAGE.rglob("protocol.py"))
    names = (".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in files)
    members = (member for name in names for member in vars(importlib.import_module(name)).values())
    return list({id(one): one for one in members if "wire_name" in getattr(one, "__dict__", ())}.values())


def render(declared: list[Any]) -> str:
    speller = Speller()

    def command(request: Any) -> str:
        hints, parameters = typing.get_type_hints(request), inspect.signature(request).parameters
        members = [
            (to_camel(name), hints[name], one.default is not one.empty) for name, one in parameters.items()
        ]
        # Nothing, to the controller, is whatever a command happens to return.
        result = "unknown" if hints["return"] is type(None) else speller.type(hints["return"])
        return f"{{ params: {speller.shape(members, incoming=False)}; result: {result} }}"

    commands = [one for one in declared if hasattr(one, "kind")]
    tables = {
        title: [(one.wire_name, command(one)) for one in commands if issubclass(one.kind, kind)]
        for title, kind in TABLES.items()
    }
    tables["Events"] = [(one.wire_name, speller.type(one)) for one in declared if one not in commands]
    lines = ["// Written by scripts/protocol.py from the controller's protocol.py modules. Do not edit."]
    for title, rows in tables.items():
        lines += [
            "",
            f"export interface {title} {{",
            *(f'  "{name}": {text};' for name, text in sorted(rows)),
            "}",
        ]
    lines += ["", *(f"export type {name} = {shape};" for name, shape in sorted(speller.interfaces.items()))]
    return "\n".join(lines) + "\n"


def main() -> str | None:
    declared = declarations()
    if "--check" not in sys.argv:
        TYPES.write_text(render(declared), encoding="utf-8", newline="\n")
    elif TYPES.read_text(encoding="utf-8") != render(declared):
        return "inject/protocol.d.ts is out of date: run scripts/dev.py generate."
    # tsc refuses a name that is not declared, but does not miss one that is never used.
    source = "".join(file.read_text(encoding="utf-8") for file in INJECT.rglob("*.cjs"))
    unserved = [one.wire_name for one in declared if one.wire_name not in source]
    return f"Declared, but nowhere in inject/: {', '.join(unserved)}" if unserved else None


if __name__ == "__main__":
    sys.exit(main())
