"""Starts the MCP front end. Importing the MCP library is the slowest part of a start, so it is cut short."""

import importlib
import sys
from importlib.util import find_spec, module_from_spec
from typing import TYPE_CHECKING, Any

from electroscope.frontends.servers.host import FrontEnd

if TYPE_CHECKING:
    from electroscope.dispatch.dispatcher import Dispatcher
    from electroscope.features import ToolSet

# They re-export a client and a high-level server, which we do not use.
_HEAVY_PACKAGES = ("mcp", "mcp.server")


def mcp_front_end(tool_set: "ToolSet") -> FrontEnd:
    async def serve(dispatcher: "Dispatcher") -> None:
        _import_lightly("electroscope.frontends.servers.mcp")
        from electroscope.frontends.servers.mcp import serve_mcp

        await serve_mcp(dispatcher, tool_set)

    return serve


def _import_lightly(name: str) -> None:
    """Import a module that uses the MCP library. If that fails, a plain import can begin afresh."""
    from pydantic import BaseModel

    before = set(sys.modules)
    # The library declares over 500 models, of which a server needs a few dozen.
    BaseModel.model_config["defer_build"] = True
    try:
        for package in _HEAVY_PACKAGES:
            _put_off(package)
        importlib.import_module(name)
    except (ImportError, AttributeError):
        # A later version's modules may need to load in the order that its packages give.
        for loaded in set(sys.modules) - before:
            if loaded.partition(".")[0] == "mcp":
                del sys.modules[loaded]
    finally:
        del BaseModel.model_config["defer_build"]


def _put_off(package: str) -> None:
    """Let a package's modules be imported, and run its `__init__` only if one of its own names is used."""
    spec = None if package in sys.modules else find_spec(package)
    if not spec or not (loader := spec.loader):
        return
    module = sys.modules[package] = module_from_spec(spec)

    def missing(name: str) -> Any:
        if name.startswith("__") or find_spec(f"{package}.{name}"):
            raise AttributeError(name)
        del vars(module)["__getattr__"]
        loader.exec_module(module)
        return getattr(module, name)

    vars(module)["__getattr__"] = missing
    parent, _, child = package.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, module)
