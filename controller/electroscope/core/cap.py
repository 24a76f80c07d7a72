"""Cutting a reply down to the size that a model can take, keeping its shape."""

from typing import Any

from electroscope.core.text import size

REPLY_BYTES = 24_000


def shrink(reply: dict[str, Any], limit: int) -> dict[str, Any]:
    """Cut the longest strings, lists and objects, in that order of preference, until the reply fits."""
    chars, items, depth = limit, limit, 64
    while True:
        cut = {key: _cut(value, chars, items, depth) for key, value in reply.items()}
        if size(cut) <= limit or depth == 0:
            return cut
        if chars > 2000 or (items <= 5 and chars > 100):
            chars = chars * 7 // 8
            items = min(items, limit // 2)
        elif items > 5:
            items = items * 2 // 3
        else:
            depth = min(depth, 8) - 1


def _cut(value: Any, chars: int, items: int, depth: int) -> Any:
    if isinstance(value, str):
        return value if len(value) <= chars else value[:chars] + "…"
    if not isinstance(value, list | dict):
        return value
    if depth == 0:
        return "…"
    if isinstance(value, list):
        return [_cut(item, chars, items, depth - 1) for item in value[:items]]
    # A record keeps its fields; only an object used as a table loses some.
    kept = zip(range(max(items, 24)), value.items(), strict=False)
    return {key[:chars]: _cut(item, chars, items, depth - 1) for _, (key, item) in kept}
