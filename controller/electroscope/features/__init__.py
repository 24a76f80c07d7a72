"""The one list of features. Tools are listed, and features hear of events, in this order."""

import importlib
from typing import Literal

from electroscope.dispatch.tool import Feature, Tool

NAMES = (
    "lifecycle",
    "windows",
    "snapshot",
    "reading",
    "styles",
    "input",
    "dialogs",
    "menus",
    "evaluate",
    "waiting",
    "console",
    "network",
    "ipc",
    "processes",
    "timeline",
    "problems",
    "screenshots",
    "components",
    "drag",
    "batch",
    "logpoints",
    "profiling",
    "leaks",
    "storage",
    "emulation",
    "os_events",
    "audit",
    "recording",
    "export",
    "cua",
)
FEATURES: list[Feature] = [importlib.import_module(f"{__name__}.{name}").FEATURE for name in NAMES]
TOOLS = {tool.name: tool for feature in FEATURES for tool in feature.tools}

ToolSet = Literal["default", "core", "cua", "all"]


def select(tool_set: ToolSet = "all") -> list[Tool]:
    if tool_set == "core":
        return [tool for tool in TOOLS.values() if tool.traits.core]
    return [tool for feature in FEATURES if tool_set in ("all", feature.tool_set) for tool in feature.tools]
