"""Putting arguments on a command line so that Electron gets them as they were given, on every system."""

import itertools
import re
import shlex

from electroscope.core.errors import bad_argument
from electroscope.core.paths import WINDOWS
from electroscope.electron.spec import DevCommand

_RUNS_A_SCRIPT = re.compile(
    r"(^|[\s/\\&;])((npm|pnpm|yarn|bun)(\.cmd|\.exe)?\"?\s+(?!(exec|dlx|x|electron)\b)|node\s+--run\b)[^&;|]*$"
)
# On Windows, Electron exits at once if any argument follows one of these, unless a `--` came before.
_LINK = re.compile(r"[A-Za-z][^\s:]+:")
_WORD_OF_CMD = re.compile(r'(?:"[^"]*"|[^\s"&|])+|[&|]')
_SPECIAL_TO_CMD = "&|<>^()"


def with_flags(args: list[str], flags: list[str], *, hidden: bool, windows: bool = WINDOWS) -> list[str]:
    """Unless an agent has our flags `hidden` from argv, the app's own arguments keep their places."""
    if hidden or "--" in args:
        return [*flags, *args]
    at = next((n for n, arg in enumerate(args) if windows and _LINK.match(arg)), len(args))
    return [*args[:at], *flags, *args[at:]]


def shell_line(spec: DevCommand, *, windows: bool = WINDOWS) -> str:
    """The command with its arguments.

    npm takes a script's arguments for its own, and the tool that a script runs refuses Electron's. So they
    go by the hook alone, unless a `--` asks otherwise."""
    asked = spec.args[:1] == ["--"] or spec.command.split()[-1:] == ["--"]
    refused = _RUNS_A_SCRIPT.search(spec.command) or (windows and _ends_in_a_link(spec.command))
    if not spec.args or (refused and not asked):
        return spec.command
    if not windows:
        return f"{spec.command} {shlex.join(spec.args)}"
    if any("\n" in arg or "\r" in arg for arg in spec.args):
        hint = "Pass that text in env, or start the app with main or executablePath."
        raise bad_argument("args: cmd.exe cannot hand on a line break.", hint)
    args = spec.args if asked else list(itertools.takewhile(_outlasts_a_batch_file, spec.args))
    return f"{spec.command} {_for_cmd(args)}".rstrip()


def _outlasts_a_batch_file(arg: str) -> bool:
    """`call … %*` drops what stands between two % signs, quotes too. A path may name the app, so it stays."""
    return "%" not in arg or not (arg.startswith("-") or _LINK.match(arg))


def _ends_in_a_link(command: str) -> bool:
    *_, last = ["", *_WORD_OF_CMD.findall(command)]
    return bool(_LINK.match(last.strip('"'))) and "--" not in command.split()


def _for_cmd(args: list[str]) -> str:
    """With quotes alone: cmd.exe reads a batch file's `%*` once more, and a caret lasts through one reading.

    The program needs spaces inside quotes, and cmd.exe its own signs. To cmd.exe a `\\"` is a quote too, so
    after each one the two disagree on what is inside. It expands a %NAME% even there, but knows no name that
    begins with a quote."""
    words, agree = [], True
    for arg in args:
        inside = not arg or any(sign in arg for sign in f' \t",;={_SPECIAL_TO_CMD}')
        word = '"' * inside
        for character in arg:
            if character in " \t":
                wanted = True
            elif character in _SPECIAL_TO_CMD:
                wanted = agree
            else:
                wanted = inside != word.endswith("%")
            if wanted != inside:
                word, inside = _before_a_quote(word) + '"', wanted
            if character == '"':
                word, agree = _before_a_quote(word) + "\\", not agree
            word += character
        words.append(_before_a_quote(word) + '"' if inside else word)
    return " ".join(words)


def _before_a_quote(word: str) -> str:
    """There, and only there, backslashes are doubled."""
    return word + "\\" * (len(word) - len(word.rstrip("\\")))
