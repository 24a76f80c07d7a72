"""JSON text in and out, safe to send."""

import json
import re
from typing import Any

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def clean(value: Any) -> Any:
    """Replace lone surrogates (half an emoji), which neither UTF-8 nor pydantic can carry."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, list):
        return [clean(item) for item in value]
    if isinstance(value, dict):
        return {clean(key): clean(item) for key, item in value.items()}
    return value


def loads(text: str) -> Any:
    value = json.loads(text)
    return clean(value) if _ESCAPED_SURROGATE.search(text) else value


def dumps(value: Any) -> str:
    return str(clean(_ENCODER.encode(value)))


def size(value: Any) -> int:
    """The bytes that a value takes in a reply."""
    return len(dumps(value).encode())


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit} more characters)"
