"""A method for each tool, made from its declaration. Type checkers read methods.pyi instead."""

import inspect
import os
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from electroscope.core.pythonic import parameters
from electroscope.dispatch.tool import Tool
from electroscope.features import TOOLS, select


class Methods:
    """A subclass supplies `call`."""


class AsyncMethods:
    """A subclass supplies `call`."""


def on_the_wire(tool: str, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Python's names and values as the dispatcher takes them. It judges those that are unknown."""
    names = parameters(TOOLS[tool].args) if tool in TOOLS else {}
    wire = {keyword: alias for alias, keyword in names.items()}
    return {wire.get(name, name): _plain(value) for name, value in keywords.items()}


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def signature(tool: Tool) -> inspect.Signature:
    keywords = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=inspect.Parameter.empty if field.is_required() else field.default,
            annotation=field.annotation,
        )
        for name, field in zip(parameters(tool.args).values(), tool.args.model_fields.values(), strict=True)
    ]
    receiver = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    return inspect.Signature([receiver, *keywords], return_annotation=tool.result)


def _add(tool: Tool) -> None:
    def blocking(self: Any, /, **keywords: Any) -> Any:
        __tracebackhide__ = True
        return self.call(tool.name, **keywords).result

    async def awaitable(self: Any, /, **keywords: Any) -> Any:
        __tracebackhide__ = True
        return (await self.call(tool.name, **keywords)).result

    for owner, method in ((Methods, blocking), (AsyncMethods, awaitable)):
        method.__name__ = method.__qualname__ = tool.name
        method.__doc__ = tool.description
        vars(method)["__signature__"] = signature(tool)
        setattr(owner, tool.name, method)


for _tool in select():
    _add(_tool)
