"""The bundled, minified fixture of the tools that ask why."""

from support.client import FIXTURES
from support.places import line_in

SHOP = FIXTURES / "shop"


def line_of(file, text):
    return line_in("shop", file, text)


def place_of(file, text):
    return f"{SHOP / 'src' / file}:{line_of(file, text)}"


def clicks(*buttons):
    return [{"tool": "click", "args": {"selector": f"#{one}", "timeoutMs": 30_000}} for one in buttons]


def shown(text):
    return {
        "tool": "wait_for_selector",
        "args": {"selector": f"#total:text-is('{text}')", "timeoutMs": 30_000},
    }
