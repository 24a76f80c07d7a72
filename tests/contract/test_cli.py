"""The command line, as a process."""

import contextlib
import json
import os
import subprocess

import pytest

import electroscope
from support.client import OFFLINE, SERVER, connect, electron
from support.rpc import NOTES, cli, private_environment, serve
from support.systems import posix_only

APP_ARGS = [f"--arg={flag}" for flag in OFFLINE]


def on_a_terminal(folder, *words):
    ours, theirs = os.openpty()
    env = private_environment(folder)
    with subprocess.Popen([*SERVER, *words], cwd=folder, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        printed = b""
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 65536):
                printed += chunk
    os.close(ours)
    return printed.decode().replace("\r\n", "\n")


def value(served, *words, **more):
    return json.loads(cli(served.folder, "call", "eval_main", *words, **more).stdout)["value"]


def test_help_and_version_need_no_server(tmp_path):
    assert cli(tmp_path, "--version").stdout.strip() == electroscope.__version__
    assert all(
        word in cli(tmp_path, "--help").stdout for word in ("serve", "call", "tail", "doctor", "exit status")
    )
    assert "--click-count N" in cli(tmp_path, "call", "click", "--help").stdout
    assert "\nget_text " in cli(tmp_path, "call", "--list").stdout


@pytest.mark.parametrize(
    "words",
    [
        ["call"],
        ["--port", "1"],
        ["serve", "--port", "70000"],
        ["call", "info", "stray"],
        ["call", "info", "{"],
        ["call", "info", "--a", "1", "--a", "2"],
    ],
)
def test_bad_usage_exits_with_2(tmp_path, words):
    done = cli(tmp_path, *words)
    assert done.returncode == 2 and "Traceback" not in done.stderr


def test_call_imports_nothing_slow(served):
    done = cli(served.folder, "call", "info", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert json.loads(done.stdout)["title"] == "Notes" and "websockets" in imported
    assert not imported & {"mcp", "playwright", "pydantic", "PIL"}


def test_the_ways_to_give_arguments(served):
    assert value(served, "--js", "return arg", "--arg", "-5", "--timeout_ms=9000") == -5
    assert value(served, '{"js": "return arg", "arg": 1}', "--arg=--x=y", "--timeoutMs", "9000") == "--x=y"
    assert value(served, "-", "--arg", input='{"js": "return arg"}') is True
    assert value(served, "--js", "return 1", env={"ws_proxy": "http://127.0.0.1:1", "no_proxy": ""}) == 1


@pytest.mark.parametrize("files", ["my notes.txt", '["my notes.txt"]'])
def test_a_list_of_files_counts_from_the_shells_folder(served, files):
    done = cli(served.folder, "call", "set_input_files", "--selector", "input", "--files", files)
    assert json.loads(done.stdout)["error"] == f"{served.folder / 'my notes.txt'} does not exist."


@posix_only
def test_a_terminal_tells_text_from_a_number(served):
    js = "return {text: '5004', number: 5004, words: 'a b '.repeat(30).trim()}"
    lines = on_a_terminal(served.folder, "call", "eval_main", "--js", js).splitlines()
    assert lines[1:3] == ['  text: "5004"', "  number: 5004"] and lines[3].startswith("  words: a b")


@posix_only
def test_a_terminal_gets_text_that_cannot_control_it(served):
    js = r"return 'one\n\x1b]0;title\x07two'"
    assert (
        on_a_terminal(served.folder, "call", "eval_main", "--js", js)
        == "value:\n  one\n  \\x1b]0;title\\x07two\n"
    )
    assert json.loads(on_a_terminal(served.folder, "call", "info", "--json"))["title"] == "Notes"
    assert on_a_terminal(served.folder, "call", "klick").startswith("UNKNOWN_TOOL (unknown_tool): ")
    assert " window      app_started " in on_a_terminal(
        served.folder, "tail", "--kinds", "window", "--since", "0", "--count", "2"
    )


def test_tail_follows_the_journal(served, rpc):
    command = [*SERVER, "tail", "--kinds", "action,dialog", "--count", "1"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=private_environment(served.folder), **options) as tail:
        assert tail.stderr.readline() == "Following action, dialog.\n"
        rpc.call("hover", selector="#share")
        assert json.loads(tail.stdout.read())["tool"] == "hover" and tail.wait() == 0
    assert cli(served.folder, "tail", "--kinds", "gossip").returncode == 2


def test_a_server_is_found_by_folder_or_port_and_a_dead_one_is_forgotten(tmp_path):
    def reason(*words, **more):
        done = cli(tmp_path, "call", *words, **more)
        return done.returncode, json.loads(done.stdout).get("reason")

    one, two = tmp_path / "one", tmp_path / "two"
    (one / "inner").mkdir(parents=True)
    two.mkdir()
    with serve(tmp_path, cwd=one) as first, serve(tmp_path, cwd=two) as second:
        assert reason("info") == (2, "several_servers")
        assert reason("--server", first.port, "info") == (1, "not_running")
        assert reason("info", env={"ELECTROSCOPE_URL": first.url, "ELECTROSCOPE_TOKEN": second.token}) == (
            3,
            "no_server",
        )
        missing = cli(tmp_path, "call", "start_app", "--main", "absent.js", cwd=one / "inner")
        assert str(one / "inner" / "absent.js") in json.loads(missing.stdout)["error"]
        for server in (first, second):
            server.process.kill()
            server.process.wait()
    assert reason("info") == (3, "no_server")
    assert not list((tmp_path / "state" / "servers").iterdir())


def test_doctor_launches_the_app_and_its_configuration_works(tmp_path):
    done = cli(tmp_path, "doctor", NOTES, "--executable-path", electron(), *APP_ARGS)
    report = json.loads(done.stdout)
    checks = {check["name"]: check for check in report["checks"]}
    assert done.returncode == 0 and report["ok"] and {"electron", "display", "driver"} <= set(checks)
    assert '"Notes"' in checks["launch"]["detail"]
    entry = report["mcpConfig"]["mcpServers"]["electroscope"]
    with connect(tmp_path, command=[entry["command"], *entry["args"]]) as mcp:
        assert mcp.stop_app()["alreadyStopped"]


def test_doctor_names_what_is_wrong(tmp_path):
    def failures(*words, **env):
        done = cli(tmp_path, "doctor", *words, env=env)
        assert done.returncode == 1
        return {
            c["name"]: c["detail"]
            for c in json.loads(done.stdout)["checks"]
            if c["status"] == "failed" and c["hint"]
        }

    (tmp_path / "main.js").write_text("throw new Error('broken at load')")
    assert "broken at load" in failures("main.js", "--executable-path", electron(), *APP_ARGS)["launch"]
    assert "electron" in failures(ELECTRON_BINARY=str(tmp_path / "absent"), PATH="")
