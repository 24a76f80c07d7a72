"""Flat JSON schemas: several MCP hosts refuse `$ref`, `$defs`, `anyOf` and `oneOf`."""

from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]

# Bounds are checked on each call and named in its error, so the listing saves their bytes.
_LEFT_OUT = {"title", "$defs", "minimum", "maximum", "exclusiveMinimum", "minLength", "minItems"}


def flat_schema(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema()
    flat = _flatten(schema, schema.get("$defs", {}), ())
    flat.pop("description", None)
    return {"type": "object", "properties": {}, **flat}


def _flatten(schema: Schema, definitions: dict[str, Schema], inside: tuple[str, ...]) -> Schema:
    rest = {k: v for k, v in schema.items() if k not in _LEFT_OUT and not (k == "default" and v is None)}
    if reference := rest.pop("$ref", None):
        name = reference.rpartition("/")[2]
        if name in inside:
            return {"type": "object", **rest}
        target = {k: v for k, v in definitions[name].items() if k != "description"}
        return _flatten({**target, **rest}, definitions, (*inside, name))
    if options := rest.pop("anyOf", None) or rest.pop("oneOf", None):
        real = [option for option in options if option.get("type") != "null"]
        return _flatten({**real[0], **rest}, definitions, inside) if len(real) == 1 else rest
    if "properties" in rest:
        rest["properties"] = {k: _flatten(v, definitions, inside) for k, v in rest["properties"].items()}
    if rest.get("type") == "array":
        rest["items"] = _flatten(rest.get("items", {}), definitions, inside)
    if isinstance(extra := rest.pop("additionalProperties", None), dict):
        rest["additionalProperties"] = _flatten(extra, definitions, inside)
    if "description" in rest:
        rest["description"] = " ".join(rest["description"].split())
    return rest
