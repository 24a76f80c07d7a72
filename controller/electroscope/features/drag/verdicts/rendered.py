"""Adds what the libraries' components were seen to be given, where their tags do not show it."""

import re

from electroscope.features.drag.verdicts import library_calls, written
from electroscope.features.drag.verdicts.authored import AppCode, LibraryCall, Option, Usage


def _props(usage: Usage, location: str, at: int, files: dict[str, str]) -> list[Option]:
    found = []
    for spelt in usage.passed:
        if not library_calls.OF_THE_MARKUP.search(name := written.plain(spelt)):
            either_way = re.sub("(?=[A-Z])", "-?", re.escape(spelt))
            found.append(
                Option(
                    name=name,
                    spelt=spelt,
                    value=usage.plain.get(spelt, "…"),
                    constant=spelt in usage.plain,
                    tag=usage.name,
                    location=written.only_line(files, rf"(?i)(?<![\w-]){either_way}(?![\w-])") or location,
                    span=(at, at),
                )
            )
    return found


def add_to(code: AppCode, files: dict[str, str]) -> None:
    """A component may be global, or made by `h()`, and its props may come by a spread."""
    for index, usage in enumerate(code.usages, 1):
        if not (location := usage.location or code.location):
            continue
        # They are nowhere in the text, so each gets a span of its own before the text's start.
        at = -2 * index
        call = next((call for call in code.calls if call.tag and call.location == usage.location), None)
        spelt = {option.name for option in code.options if call and call.holds(option)}
        code.options += [prop for prop in _props(usage, location, at, files) if prop.name not in spelt]
        if call:
            call.variables = [*call.variables, (at - 1, at + 1)]
        else:
            span = (at - 1, at + 1)
            code.calls.append(LibraryCall(name=usage.name, tag=True, near=True, location=location, span=span))
