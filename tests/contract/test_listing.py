"""What an MCP host is shown."""

import json
import subprocess
import sys

import pytest

from support.client import ROOT, connect, environment

# electron-driver 0.3.1's tools: each argument, with its default where it has one.
COMPATIBLE = json.loads((ROOT / "tests" / "contract" / "electron_driver.json").read_text())


def listing(mcp):
    tools = mcp.portal.call(mcp.client.list_tools).tools
    return {tool.name: tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools}


@pytest.mark.parametrize(("tool_set", "limit"), [("default", 32_000), ("core", 16_000)])
def test_the_listing_is_small(tmp_path, tool_set, limit):
    with connect(tmp_path, "--tools", tool_set) as mcp:
        tools = listing(mcp)
        assert "snapshot" in mcp.client.instructions
    assert len(json.dumps({"tools": list(tools.values())}, separators=(",", ":"))) <= limit
    assert not [name for name in tools if name.startswith("cua_")]
    assert {"start_app", "snapshot", "click", "drag"} <= tools.keys()
    assert tool_set == "default" or len(tools) <= 27


def test_electron_drivers_arguments_and_defaults_are_kept(mcp):
    tools = listing(mcp)
    assert len(COMPATIBLE) == 39
    for name, arguments in COMPATIBLE.items():
        properties = tools[name]["inputSchema"]["properties"]
        for argument, default in arguments.items():
            assert argument in properties, (name, argument)
            assert default is None or properties[argument]["default"] == default, (name, argument)


def test_schemas_are_flat(mcp):
    def check(schema):
        assert not {"$ref", "$defs", "anyOf", "oneOf", "allOf"} & schema.keys()
        if schema.get("type") == "array":
            check(schema["items"])
        for inner in schema.get("properties", {}).values():
            check(inner)

    for tool in listing(mcp).values():
        assert tool["description"] and tool["inputSchema"]["type"] == "object"
        check(tool["inputSchema"])


def test_the_reference_is_current():
    script = [sys.executable, ROOT / "scripts" / "reference.py", "--check"]
    result = subprocess.run(script, env=environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
