"""The tools, one file for each area. Importing this package declares them all."""

import importlib
import pkgutil
from typing import Literal

from electroscope.dispatch.tool import REGISTRY, Tool

ToolSet = Literal["default", "core", "cua", "all"]

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)


def select(tool_set: ToolSet = "all") -> list[Tool]:
    def wanted(tool: Tool) -> bool:
        is_cua = tool.name.startswith("cua_")
        return {"default": not is_cua, "core": tool.core, "cua": is_cua, "all": True}[tool_set]

    return [tool for tool in REGISTRY.values() if wanted(tool)]
