"""`electroscope call`. The server checks and decodes the arguments, so no tool is imported here."""

import contextlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from electroscope.core.errors import bad_argument
from electroscope.frontends.commands.client import connected, request
from electroscope.frontends.commands.output import report

_HINT = "Write `--name value`, `--name=value`, or one JSON object. `call TOOL --help` lists the names."
_PATHS = {
    "start_app": ("cwd", "screenshotsDir"),
    "attach_app": ("screenshotsDir",),
    "drop_file": ("filePath",),
    "export": ("path",),
    "screenshot": ("compareTo",),
}
_PATH_LISTS = {"set_input_files": "files", "dialog_handler": "filePaths"}


def run(tool: str, words: list[str], server: str | None, as_json: bool) -> int:
    arguments = _from_here(tool, _arguments(tool, words))
    with connected(server) as connection:
        return report(request(connection, tool, arguments), as_json)


def _arguments(tool: str, words: list[str]) -> dict[str, Any]:
    left = list(words)
    whole = _object(left.pop(0)) if left and (left[0] == "-" or left[0].lstrip().startswith("{")) else {}
    flags: dict[str, Any] = {}
    while left:
        word = left.pop(0)
        flag, equals, value = word.partition("=")
        if not re.fullmatch(r"--\w[\w-]*", flag):
            raise bad_argument(f"{word!r} is not a --name.", _HINT)
        if (name := _wire_name(tool, flag[2:])) in flags:
            raise bad_argument(f"{flag} is given twice.", f'A list is JSON: {flag} \'["a", "b"]\'.')
        if equals:
            flags[name] = value
        else:
            flags[name] = left.pop(0) if left and not re.match(r"--[a-zA-Z]", left[0]) else True
    return {**whole, **flags}


def _object(word: str) -> dict[str, Any]:
    try:
        value = json.loads(sys.stdin.buffer.read() if word == "-" else word)
    except (ValueError, RecursionError) as error:
        raise bad_argument(f"The arguments are not JSON: {error}.", _HINT) from None
    if not isinstance(value, dict):
        raise bad_argument("The arguments are not a JSON object.", _HINT)
    return value


def _wire_name(tool: str, name: str) -> str:
    if tool.startswith("cua_"):
        return name.replace("-", "_")
    return re.sub(r"[-_](\w)", lambda found: found[1].upper(), name)


def _from_here(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """A relative path means one from the shell's folder, which may not be the server's."""
    if (key := _PATH_LISTS.get(tool, "")) in arguments:
        return {**arguments, key: _all_absolute(arguments[key])}
    names = list(_PATHS.get(tool, ()))
    if tool == "start_app" and "cwd" not in arguments:
        if "command" in arguments:
            return _from_here(tool, {**arguments, "cwd": "."})
        names.append("main")
        # "temp" and the name of a program on PATH are no paths.
        names += ["userDataDir"] if arguments.get("userDataDir") != "temp" else []
        names += ["executablePath"] if Path(str(arguments.get("executablePath"))).exists() else []
    paths = {name: arguments[name] for name in names if isinstance(arguments.get(name), str)}
    return {**arguments, **{name: _absolute(path) for name, path in paths.items() if path}}


def _absolute(path: str) -> str:
    return path if path.lower().startswith("file:") else str(Path(path).expanduser().absolute())


def _all_absolute(given: Any) -> Any:
    """Of a list, its JSON, or one path. Anything else is for the server to refuse."""
    if isinstance(given, str) and given:
        with contextlib.suppress(ValueError, RecursionError):
            given = json.loads(given) if given.lstrip().startswith("[") else [given]
    if not isinstance(given, list):
        return given
    return [_absolute(path) if path and isinstance(path, str) else path for path in given]
