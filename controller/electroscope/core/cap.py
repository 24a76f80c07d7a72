"""Cutting a reply down to the size that a model can take, keeping its shape."""

from typing import Any

from electroscope.core.text import size

REPLY_BYTES = 24_000

_LEAST = 64


def shrink(value: Any, limit: int) -> Any:
    """Strings and lists lose their ends. An object keeps its small fields whole; the large share the rest."""
    if size(value) <= limit:
        return value
    if isinstance(value, str):
        return _shrink_text(value, limit)
    if isinstance(value, list):
        return _leading(value, limit) or ([shrink(value[0], limit - 2)] if limit > _LEAST else [])
    return _shrink_object(value, limit) if isinstance(value, dict) else "…"


def _shrink_text(text: str, limit: int) -> str:
    text = text[:limit]
    while text and (taken := size(text + "…")) > limit:
        text = text[: min(len(text) - 1, len(text) * limit // taken)]
    last_line = text.rfind("\n") + 1
    return (text[:last_line] if last_line > len(text) * 0.9 else text) + "…"


def _leading(items: list[Any], limit: int) -> list[Any]:
    room = limit - 2
    for count, item in enumerate(items):
        room -= size(item) + 1
        if room < 0:
            return items[:count]
    return items


def _shrink_object(fields: dict[str, Any], limit: int) -> dict[str, Any]:
    # An object used as a table may have more keys than there is room for.
    sizes: dict[str, int] = {}
    room, reserved = limit - 2, 0
    for key, value in fields.items():
        cost, wanted = size(key) + 2, size(value)
        if room - cost - reserved < min(wanted, _LEAST):
            break
        sizes[key] = wanted
        room -= cost
        reserved += min(wanted, _LEAST)
    kept = {}
    for left, key in zip(range(len(sizes), 0, -1), sorted(sizes, key=sizes.__getitem__), strict=True):
        kept[key] = shrink(fields[key], max(room // left, min(sizes[key], _LEAST)))
        room -= size(kept[key])
    return {key: kept[key] for key in sizes}
