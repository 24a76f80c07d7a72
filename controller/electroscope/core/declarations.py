"""Finds where a script declares a variable, by its brackets and with no parser."""

import re

_REACH = 2_000_000
_SKIPPED = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""


def declaration_of(name: str, script: str, line: int, column: int) -> tuple[int, int] | None:
    """The nearest declaration in a block around a place. Lines and columns count from 1."""
    at = sum(len(text) + 1 for text in script.split("\n", line)[: line - 1]) + column - 1
    word = re.escape(name)
    declared = rf"\b(?:var|let|const)\s+({word})(?![\w$])|,\s*({word})\s*=(?![=>])"
    blocks: list[int | None] = [None]
    """For each open block, where it first declares the name."""
    around: int | None = None
    """How many of them enclose the place, once that is passed."""
    for token in re.compile(rf"{_SKIPPED}|[{{}}]|{declared}").finditer(
        script, max(at - _REACH, 0), at + _REACH
    ):
        if around is None and token.start() >= at:
            around = len(blocks)
        if token[0] == "{":
            blocks.append(None)
        elif token[0] == "}" and len(blocks) > 1:
            if len(blocks) == around:
                if blocks[-1] is not None:
                    break
                around = len(blocks) - 1
            blocks.pop()
        elif token.lastindex and blocks[-1] is None:
            blocks[-1] = token.start(token.lastindex)
    found = next((start for start in reversed(blocks[:around]) if start is not None), None)
    if found is None:
        return None
    return script.count("\n", 0, found) + 1, found - script.rfind("\n", 0, found)
