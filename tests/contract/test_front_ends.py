"""One scenario through MCP, the socket, the command line and Python. Each gives a tool's JSON."""

import contextlib
import json
import re

import pytest
from pydantic.alias_generators import to_snake

import electroscope
from support.client import connect
from support.rpc import cli, notes_args, serve


@contextlib.contextmanager
def over_mcp(folder):
    with connect(folder) as mcp:
        yield mcp.call


@contextlib.contextmanager
def over_socket(folder):
    codes = {"BAD_ARGUMENT": -32602, "UNKNOWN_TOOL": -32601}

    def call(tool, /, **args):
        response = client.response(client.send(tool, **args))
        if error := response.get("error"):
            assert error["code"] == codes.get(error["data"]["code"], -32000)
            return error["data"]
        return response["result"]

    with serve(folder) as server, server.client() as client:
        yield call


@contextlib.contextmanager
def over_cli(folder):
    statuses = {None: 0, "BAD_ARGUMENT": 2, "UNKNOWN_TOOL": 2}

    def call(tool, /, **args):
        flags = {
            f"--{to_snake(k).replace('_', '-')}": v if isinstance(v, str) else json.dumps(v)
            for k, v in args.items()
        }
        done = cli(folder, "call", tool, *(word for pair in flags.items() for word in pair))
        data = json.loads(done.stdout)
        assert done.returncode == statuses.get(data.get("code"), 1)
        return data

    with serve(folder):
        yield call


@contextlib.contextmanager
def over_python(folder):
    def call(tool, /, **args):
        keywords = {to_snake(key): value for key, value in args.items()}
        try:
            result = getattr(app, tool)(**keywords) if hasattr(app, tool) else app.call(tool).result
        except electroscope.ToolError as error:
            return error.to_json()
        return {"ok": True, **result.to_json()}

    with contextlib.closing(electroscope.App()) as app:
        yield call


@pytest.mark.parametrize("front_end", [over_mcp, over_socket, over_cli, over_python])
def test_the_same_scenario(front_end, tmp_path, no_display):
    def why(data):
        assert not data["ok"] and data["error"] and data["hint"]
        return data["code"], data["reason"]

    with front_end(tmp_path) as call:
        assert why(call("info")) == ("NOT_RUNNING", "not_running")
        assert call("start_app", **notes_args(tmp_path))["title"] == "Notes"
        assert call("wait_for_selector", selector="#note-3")["count"] == 1

        # Text that looks like JSON stays text.
        assert call("type", selector="#title", text='["é", 1] 🧪')["ok"]
        assert call("get_value", selector="#title") == {"ok": True, "exists": True, "value": '["é", 1] 🧪'}
        ref = int(
            re.search(
                r'\[(\d+)\] button "Save"', json.dumps(call("snapshot", query="Save")).replace('\\"', '"')
            )[1]
        )
        assert call("click", ref=ref)["effects"]["changed"] is True
        assert call("wait_for_selector", selector='#status:text-is("Saved")')["ok"]
        assert [line["text"] for line in call("console_logs", match="Saved note")["entries"]] == [
            "Saved note 1"
        ]
        doubled = call("eval_main", js="return arg.list.map((n) => n * 2)", arg={"list": [1, 2.5]})
        assert doubled == {"ok": True, "value": [2, 5]}

        assert why(call("click", selector="#absent", timeoutMs=300)) == ("NOT_FOUND", "no_match")
        assert why(call("click", selctor="#save")) == ("BAD_ARGUMENT", "unknown_argument")
        assert why(call("klick")) == ("UNKNOWN_TOOL", "unknown_tool")

        assert call("stop_app")["stopped"] is True
        assert call("console_logs", match="is starting")["total"] == 1
