"""What the commands print: text for a person at a terminal, JSON for a program."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

OK, FAILED, USAGE, NO_SERVER, INTERRUPTED = 0, 1, 2, 3, 130

_LINE = 100
# The app's text must not be able to move the cursor, retitle the terminal or write to its clipboard.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Text that would pass for another value, or whose ends would not show, is printed in quotes.
_AMBIGUOUS = re.compile(r"|true|false|null|-?\d+(\.\d+)?|[\[{\"\s].*|.*\s")


def wants_json(asked: bool) -> bool:
    return asked or not sys.stdout.isatty()


def harmless(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def print_json(value: Any) -> None:
    print(json.dumps(value, separators=(",", ":")), flush=True)


def report(answer: dict[str, Any], as_json: bool) -> int:
    """Print a result or an error object, and return the exit status for it."""
    # The OpenRPC document has no `ok`.
    ok = answer.get("ok", True)
    if wants_json(as_json):
        print_json(answer)
    elif ok:
        if images := answer.get("images"):
            answer = {**answer, "images": f"{len(images)}, shown with --json"}
        print(harmless("\n".join(_fields(answer, "ok")) or "ok"))
    else:
        head = f"{answer['code']} ({answer['reason']}): {answer['error']}"
        details = _fields(answer, "ok", "code", "reason", "error")
        print(harmless("\n".join([head, *details])), file=sys.stderr)
    if ok:
        return OK
    if answer["reason"] in ("no_server", "server_gone"):
        return NO_SERVER
    return USAGE if answer["code"] in ("BAD_ARGUMENT", "UNKNOWN_TOOL") else FAILED


def _fields(value: dict[str, Any], *without: str) -> Iterator[str]:
    for key, item in value.items():
        if key not in without:
            yield from _lines(f"{key}:", item)


def _lines(label: str, value: Any) -> Iterator[str]:
    if isinstance(value, str) and "\n" in value:
        inner = value.split("\n")
    elif isinstance(value, dict) and len(compact(value)) > _LINE:
        inner = list(_fields(value))
    elif isinstance(value, list) and len(compact(value)) > _LINE:
        inner = [line for item in value for line in _lines("-", item)]
    else:
        bare = isinstance(value, str) and not _AMBIGUOUS.fullmatch(value)
        yield f"{label} {value if bare else compact(value)}"
        return
    yield f"- {inner.pop(0)}" if label == "-" else label
    yield from (f"  {line}" for line in inner)
