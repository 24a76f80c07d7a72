"""What Windows makes of arguments and variables, checked on every system."""

import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from electroscope.core.errors import ToolError
from electroscope.electron.command_line import shell_line, with_flags
from electroscope.electron.environment import without_case
from electroscope.electron.spec import DevCommand


def on_windows(command, *args):
    return shell_line(DevCommand(command, Path(), {}, list(args)), windows=True)


def split_as_a_program_does(line):
    """By Microsoft's "Parsing C command-line arguments". Its libraries differ on a `""` inside quotes."""
    words, word, inside = [], None, False
    for found in re.finditer(r'(\\*)"|.', line):
        if found[1] is not None:
            escaped = len(found[1]) % 2
            assert escaped or not inside or line[found.end() : found.end() + 1] != '"'
            word = (word or "") + found[1][: len(found[1]) // 2] + '"' * escaped
            inside ^= not escaped
        elif inside or found[0] not in " \t":
            word = (word or "") + found[0]
        else:
            words, word = [*words, word], None
    return [one for one in (*words, word) if one is not None]


@settings(deadline=None, derandomize=True, max_examples=500)
@given(st.lists(st.text(' \t"\\&|<>^()%,;=aé', max_size=8), max_size=4))
@example(["--q=a^b", "--p=%OS%", "--url=x?a=1&b=2", "C:\\my dir\\", '{"a": "b&c"}', ""])
def test_cmd_finds_nothing_to_do_and_the_program_gets_each_argument(args):
    line = on_windows("electron --", *args)
    assert split_as_a_program_does(line) == ["electron", "--", *args]
    outside_quotes = "".join(line.split('"')[::2])
    assert not re.search(r"[&|<>^()]", outside_quotes) and not re.search(r"%\w", line)


@pytest.mark.parametrize("arg", ["--p=%OS%", "notes://open/a%20b%20c"])
def test_the_hook_is_left_to_add_what_a_batch_file_would_expand(arg):
    assert on_windows("dev.cmd", "--first", arg, "--last") == "dev.cmd --first"


def test_a_line_break_is_refused():
    with pytest.raises(ToolError, match="line break"):
        on_windows("electron .", "a\nb")


@pytest.mark.parametrize(
    ("command", "appended"),
    [
        ("electron . notes://open/1", False),
        ('electron . "notes://open?a=1&b=2"', False),
        ("electron . -- notes://open/1", True),
        ("wait-on http://localhost:3000 && electron .", True),
        ("electron C:\\app", True),
        ("npm run dev", False),
    ],
)
def test_nothing_is_put_after_a_commands_deep_link(command, appended):
    assert on_windows(command, "--mine") == command + " --mine" * appended


@pytest.mark.parametrize(
    ("args", "windows", "line"),
    [
        ("C:\\app notes://open/1", True, "C:\\app --ours notes://open/1"),
        ("--url=x://y mailto:a", True, "--url=x://y --ours mailto:a"),
        ("-- notes://open/1 more", True, "--ours -- notes://open/1 more"),
        ("app notes://open/1", False, "app notes://open/1 --ours"),
    ],
)
def test_our_flags_never_follow_a_deep_link(args, windows, line):
    assert with_flags(args.split(), ["--ours"], hidden=False, windows=windows) == line.split()


def test_a_variable_replaces_its_other_spellings():
    ours = {"PATH": "ours", "windir": "C:\\Windows", "NODE_OPTIONS": "ours"}
    given = {"Path": "given", "node_options": "given", "VITE_apiUrl": "x"}
    assert without_case(ours, given) == {
        "Path": "given",
        "windir": "C:\\Windows",
        "NODE_OPTIONS": "given",
        "VITE_apiUrl": "x",
    }
