"""The OpenRPC document that `rpc.discover` returns."""

import functools
import inspect
from typing import Any

from electroscope.core.model import Args, Model
from electroscope.core.schema import flat_schema
from electroscope.core.text import dumps
from electroscope.features import select
from electroscope.frontends.servers.methods import METHODS
from electroscope.version import __version__


def describe(name: str, description: str, args: type[Args], result: type[Model]) -> dict[str, Any]:
    taken, given = flat_schema(args), _result_schema(result)
    params = [
        {
            "name": key,
            **({"description": schema["description"]} if "description" in schema else {}),
            "required": key in taken.get("required", ()),
            "schema": schema,
        }
        for key, schema in taken["properties"].items()
    ]
    given["properties"] = {"ok": {"const": True}, **given.get("properties", {})}
    return {
        "name": name,
        "description": description,
        "paramStructure": "by-name",
        # OpenRPC wants the required ones first.
        "params": sorted(params, key=lambda param: not param["required"]),
        "result": {"name": "result", "schema": given},
    }


@functools.cache
def document() -> str:
    methods = [describe(tool.name, tool.description, tool.args, tool.result) for tool in select()]
    methods += [
        describe(name, inspect.getdoc(args) or "", args, out) for name, (args, out) in METHODS.items()
    ]
    info = {
        "title": "Electroscope",
        "version": __version__,
        "description": "Drive and debug an Electron app.",
    }
    return dumps({"openrpc": "1.3.2", "info": info, "methods": methods})


def _result_schema(model: type[Model]) -> dict[str, Any]:
    """Not the flat one, which hides that a field may be null. Definitions are written in place."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def inline(node: Any, inside: tuple[str, ...]) -> Any:
        if isinstance(node, list):
            return [inline(item, inside) for item in node]
        if not isinstance(node, dict):
            return node
        if isinstance(reference := node.get("$ref"), str):
            name = reference.rpartition("/")[2]
            return {"type": "object"} if name in inside else inline(definitions[name], (*inside, name))
        named = (key for key in node if key != "title" or not isinstance(node[key], str))
        return {key: inline(node[key], inside) for key in named}

    written: dict[str, Any] = inline(schema, ())
    return written
