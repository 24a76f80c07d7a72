"""The `reason`s that the source can give, and those that the manual explains."""

import ast
import functools
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLACE = {"ToolError": 1, "Refusal": 1, "refusal": 1, "bad_argument": 2, "_misuse": 0}
"""Which argument is the reason."""


def _nodes_holding_one(tree):
    named = [(node.targets[0], node.value) for node in ast.walk(tree) if isinstance(node, ast.Assign)]
    yield from (value for target, value in named if ast.unparse(target) == "reason")
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (place := PLACE.get(ast.unparse(node.func))) is not None:
            yield from node.args[place : place + 1]
        # As in `for pattern, reason, hint in _TABLE`.
        elif isinstance(node, ast.For) and "reason" in (
            columns := ast.unparse(node.target)[1:-1].split(", ")
        ):
            table = next(value for target, value in named if ast.unparse(target) == ast.unparse(node.iter))
            yield from (row.elts[columns.index("reason")] for row in table.elts)


def _choices(node):
    if isinstance(node, ast.IfExp):
        return {*_choices(node.body), *_choices(node.orelse)}
    return {node.value} if isinstance(node, ast.Constant) and " " not in node.value else set()


def in_source():
    found = {"invalid_argument"}
    for file in (ROOT / "controller").rglob("*.py"):
        found.update(*map(_choices, _nodes_holding_one(ast.parse(file.read_text("utf-8")))))
    for file in (ROOT / "inject").rglob("*.cjs"):
        found.update(re.findall(r'(?:\bfail\(\s*"[A-Z_]+",\s*|\breason: )"(\w+)"', file.read_text("utf-8")))
    return found


@functools.cache
def in_manual():
    """Those in the first column of a table headed `reason`, on whichever page."""
    pages = "\n\n".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    tables = re.findall(r"^\| `reason` \|.*\n((?:\|.*\n)+)", pages, re.MULTILINE)
    cells = re.findall(r"^\|([^|]*)", "".join(tables), re.MULTILINE)
    return set(re.findall(r"`(\w+)`", "".join(cells)))
