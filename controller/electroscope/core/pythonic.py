"""Arguments and values as Python spells them."""

import functools
import json
import keyword
from typing import Any

from pydantic import BaseModel


@functools.cache
def parameters(model: type[BaseModel]) -> dict[str, str]:
    """The keyword of each argument, by its name on the wire. `from` becomes `from_`."""
    wire = {field.alias or name: name for name, field in model.model_fields.items()}
    return {alias: f"{alias}_" if keyword.iskeyword(alias) else name for alias, name in wire.items()}


def literal(value: Any) -> str:
    """Source for a JSON value. Whatever a string holds, it stays a string."""
    if isinstance(value, str):
        return (
            json.dumps(value, ensure_ascii=False) if value.isprintable() and '"' not in value else repr(value)
        )
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(item)}' for key, item in value.items())}}}"
    return repr(value)
