"""A program written against a release keeps working: all of its surface is still there, and means the same.

`released/` holds each release's methods, as `rpc.discover` described them then. Those files never change.
"""

import inspect
import json
import subprocess
import sys

import pytest

import electroscope
from support.client import ROOT, environment
from support.rpc import cli

RELEASES = sorted((ROOT / "tests" / "contract" / "released").glob("*.json"))
METHODS = [(file.stem, method) for file in RELEASES for method in json.loads(file.read_text("utf-8"))]
EXPORTS = {"App", "AsyncApp", "ToolError", "__version__", "attach", "expect", "launch"}
FLAGS = {
    "": "--version --tools --listen --port serve call tail doctor default core cua all",
    "serve": "--port",
    "call": "--server --json --list",
    "tail": "--server --json --kinds --since --count",
    "doctor": "--json --executable-path --arg",
}
PYTEST_OPTIONS = """--electron-main --electron-executable --electron-results --electron-shared-display
    electron_main electron_executable electron_results electron_args"""


@pytest.fixture(scope="module")
def current(served):
    with served.client() as client:
        return {method["name"]: method for method in client.call("rpc.discover")["methods"]}


def choices(schema):
    return schema.get("anyOf", [schema])


def takes_as_much(old, new, where):
    """An argument takes all that it took, and its absence means the same."""
    assert (old.get("type"), old.get("default")) == (new.get("type"), new.get("default")), where
    assert set(old.get("enum", ())) <= set(new.get("enum", old.get("enum", ()))), where
    assert set(new.get("required", ())) <= set(old.get("required", ())), where
    for bound in ("maxItems", "maxLength"):
        assert bound not in new or new[bound] >= old[bound], where
    for name, inner in old.get("properties", {}).items():
        assert name in new["properties"], f"{where}.{name}"
        takes_as_much(inner, new["properties"][name], f"{where}.{name}")
    if "items" in old:
        takes_as_much(old["items"], new["items"], f"{where}[]")


def gives_as_much(old, new, where):
    """A result has every field that it had, of the same type, and as surely."""
    kinds = [{one.get("type"): one for one in choices(schema)} for schema in (old, new)]
    assert kinds[0].keys() == kinds[1].keys(), where
    for kind, was in kinds[0].items():
        now = kinds[1][kind]
        assert set(was.get("enum", ())) <= set(now.get("enum", was.get("enum", ()))), where
        assert set(was.get("required", ())) <= set(now.get("required", ())), where
        for name, inner in was.get("properties", {}).items():
            assert name in now["properties"], f"{where}.{name}"
            gives_as_much(inner, now["properties"][name], f"{where}.{name}")
        if "items" in was:
            gives_as_much(was["items"], now["items"], f"{where}[]")


def as_object(params):
    properties = {param["name"]: param["schema"] for param in params}
    return {"properties": properties, "required": [param["name"] for param in params if param["required"]]}


@pytest.mark.parametrize(("release", "old"), METHODS, ids=[f"{r}-{method['name']}" for r, method in METHODS])
def test_a_method_keeps_its_arguments_and_its_result(current, release, old):
    new = current[old["name"]]
    takes_as_much(as_object(old["params"]), as_object(new["params"]), old["name"])
    gives_as_much(old["result"]["schema"], new["result"]["schema"], old["name"])


def test_the_python_api_keeps_its_names():
    assert set(electroscope.__all__) >= EXPORTS and all(hasattr(electroscope, name) for name in EXPORTS)
    tools = {method["name"] for _, method in METHODS} - {"subscribe", "unsubscribe", "rpc.cancel"}
    for owner in (electroscope.App, electroscope.AsyncApp):
        assert {*tools, "call", "close", "wait_for_window"} <= set(dir(owner))
    for function, names in {
        electroscope.launch: ["main", "options"],
        electroscope.attach: ["cdp_url", "options"],
        electroscope.expect: ["read", "wanted", "timeout_ms"],
        electroscope.ToolError: ["code", "reason", "error", "hint", "details"],
        electroscope.AsyncApp.page: ["self", "window_id", "timeout_ms"],
        electroscope.App.wait_for_window: ["self", "window_id", "timeout_ms"],
    }.items():
        assert list(inspect.signature(function).parameters)[: len(names)] == names


@pytest.mark.parametrize("command", FLAGS)
def test_the_command_line_keeps_its_flags(tmp_path, command):
    shown = cli(tmp_path, *command.split(), "--help").stdout
    assert [flag for flag in FLAGS[command].split() if flag not in shown] == []


def test_the_pytest_plugin_keeps_its_fixtures_and_options(tmp_path):
    def shown(flag):
        command = [sys.executable, "-m", "pytest", flag]
        return subprocess.check_output(command, cwd=tmp_path, env=environment(), text=True)

    assert {"electron", "electron_app"} <= {
        line.partition(" ")[0] for line in shown("--fixtures").split("\n")
    }
    options = shown("--help")
    assert [option for option in PYTEST_OPTIONS.split() if option not in options] == []
