"""Reads the CSS functions that bound a size."""

import re
from collections.abc import Iterator
from itertools import pairwise

BOUNDING_FUNCTION = re.compile(r"\b(clamp|minmax|min|max|fit-content)\(")


def unbounded(value: str) -> Iterator[str]:
    """The value with one of its bounding functions replaced by one of that function's arguments."""
    for call in BOUNDING_FUNCTION.finditer(value):
        depth, commas = 0, [call.end() - 1]
        for at, character in enumerate(value[call.end() :], call.end()):
            depth += (character == "(") - (character == ")")
            if depth < 0 or (depth == 0 and character == ","):
                commas.append(at)
            if depth < 0:
                break
        for start, end in pairwise(commas):
            argument = value[start + 1 : end].strip()
            lifted = f"calc({argument})" if " " in argument else argument
            yield f"{value[: call.start()]}{lifted}{value[commas[-1] + 1 :]}"
