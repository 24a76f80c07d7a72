"""Imports point down the layers only."""

import ast

import pytest

from support.client import ROOT

PACKAGE = ROOT / "controller" / "electroscope"
LAYERS = {
    "version": 0,
    "core": 0,
    "electron": 1,
    "desktop": 1,
    "capture": 2,
    "app": 3,
    "tools": 4,
    "dispatch": 5,
}
FRONT_END = 6
DOES_IO = {"asyncio", "os", "playwright", "psutil", "socket", "subprocess", "websockets"}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_point_down():
    wrong = []
    for file in PACKAGE.rglob("*.py"):
        where = file.relative_to(PACKAGE).with_suffix("").parts
        for top, *rest in imports(file):
            upward = top == "electroscope" and LAYERS.get(rest[0], FRONT_END) > LAYERS.get(
                where[0], FRONT_END
            )
            if (
                upward
                or (where[0] == "core" and top in DOES_IO)
                or (top == "mcp" and where != ("servers", "mcp"))
            ):
                wrong.append((where, top, rest))
    assert wrong == []


@pytest.mark.parametrize("folder", ["controller", "inject"])
def test_no_source_file_is_long(folder):
    files = [file for suffix in ("py", "cjs") for file in (ROOT / folder).rglob(f"*.{suffix}")]
    assert [file.name for file in files if len(file.read_text(encoding="utf-8").splitlines()) > 450] == []
