"""Where no cause is proven: the app's call of the library, and what it passes."""

import json
import re

from electroscope.features.drag.verdicts import fitting, written
from electroscope.features.drag.verdicts.authored import AppCode, LibraryCall, Option
from electroscope.features.drag.verdicts.case import OF_THE_APP, Case, Finding
from electroscope.features.drag.verdicts.settings import FUNCTION, agrees

_MOST_SHOWN = 4
_LONGEST_VALUE = 40


def in_force(code: AppCode) -> list[Option]:
    """The options in the text that the drag's own objects hold too, by name and value."""

    def is_held(option: Option, value: object) -> bool:
        if option.constant:
            return value is not None and agrees(option, value)
        return value == option.location or (isinstance(value, list) and option.value == json.dumps(value))

    return [
        option
        for option in code.options
        if any(item.name == option.name and is_held(option, item.value) for item in code.held)
    ]


def _calls(code: AppCode) -> list[LibraryCall]:
    """Those most closely tied to the drag. There are several if nothing tells them apart."""
    held, used, ranked = in_force(code), [usage.location or code.location for usage in code.usages], []
    for call in code.calls:
        nearness = len(used) - used.index(call.location) if call.tag and call.location in used else 0
        own = [option for option in code.options if call.holds(option) and option.constant]
        found = sum(option in held for option in own)
        # A large framework listens everywhere, and the call that configures it sets up no drag.
        if call.literal and not (found or call.near or call.selects):
            continue
        if call.foreign and not (found or call.selects):
            continue
        # A tag that is not around the handle, or a helper in a component's file, is no part of the drag.
        if nearness or call.listens or call.selects or (not call.tag and (found or not code.component)):
            ties = call.ties + 2 * found - len(own) * bool(held)
            has_arguments = call.span[1] - call.span[0] > len(f"{call.name}()")
            ranked.append(((nearness, bool(found), call.tag or has_arguments, ties), call))
    best = max((rank for rank, _ in ranked), default=None)
    return [call for rank, call in ranked if rank == best]


def _as_in_force(code: AppCode, option: Option) -> Option:
    """With the value that an expression came to, if the drag's own objects hold only one."""
    values = {json.dumps(item.value) for item in code.held if item.name == option.name}
    if option.constant or FUNCTION.match(option.value) or len(values) != 1:
        return option
    value = json.loads(values.pop())
    if not isinstance(value, str | int | float) or ":" in str(value):
        return option
    shown = value if isinstance(value, str) else json.dumps(value)
    return option.model_copy(update={"value": shown, "constant": True})


def _is_a_rival(call: LibraryCall, chosen: LibraryCall) -> bool:
    """Another use of the same function, or one of a library with no part in the drag, such as a store."""
    return call.name == chosen.name or not (call.package == chosen.package or call.listens or call.selects)


def _given(code: AppCode, calls: list[LibraryCall]) -> list[Option]:
    """What the one call spells out, and what is written elsewhere and seen to be in force."""
    inside = [option for option in code.options if len(calls) == 1 and calls[0].holds(option)]
    used = {usage.location or code.location for usage in code.usages}
    rivals = [
        call
        for call in code.calls
        if call not in calls and (call.location not in used if call.tag else _is_a_rival(call, calls[0]))
    ]
    # A 0 is in force by chance too often.
    outside = [
        option
        for option in in_force(code)
        if option.value != "0" and not any(call.holds(option) for call in rivals)
    ]
    found = [_as_in_force(code, option) for option in (*inside, *outside)]
    outermost = [option for option in found if not any(other.holds(option) for other in found)]
    return list({option.name: option for option in reversed(outermost)}.values())[::-1]


def _shown(option: Option, known: list[str]) -> str:
    value = "…" if FUNCTION.match(option.value) else option.value
    value = value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}…"
    place = "" if option.location in known else f" ({option.location})"
    return f"`{option.spelt}{'=' if option.tag else ': '}{value}`{place}"


def _some(items: list[str], between: str) -> str:
    more = len(items) - _MOST_SHOWN
    return between.join(items[:_MOST_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _is_of_its_kind(finding: Finding, option: Option) -> bool:
    """A stop or a rate comes of a number, and a refusal of a switch, a selector, a function or a count."""
    is_measured = finding.verdict in ("clamped", "drift", "inverted")
    has_number = fitting.is_number(option) or bool(re.search(r":\s*\d", option.value))
    return has_number if is_measured else finding.verdict in ("drop_rejected", "unknown") or not has_number


def _bearing(code: AppCode, finding: Finding, option: Option) -> tuple[bool, ...]:
    is_unused = option.name not in (code.read or ())
    is_switch = option.value in ("true", "false")
    is_foreign = not fitting.OF_DRAGGING.search(option.name)
    return not _is_of_its_kind(finding, option), is_foreign, is_unused, not is_switch, not option.constant


def _is_worth_telling(code: AppCode, finding: Finding, option: Option) -> bool:
    """An innocent option in a summary reads as blame. All of them are in the evidence."""
    if f"`{option.spelt}`" in finding.summary or not _is_of_its_kind(finding, option):
        return False
    if any(callback.calls for callback in code.callbacks):
        return False
    return finding.verdict != "no_handler" or not written.BOUND.search(option.name)


def _open_calls(case: Case, finding: Finding) -> list[LibraryCall]:
    """Empty where there is nothing left to explain."""
    if finding.verdict not in OF_THE_APP or finding.is_explained or case.trace.disabled:
        return []
    return _calls(case.settings) if case.press.events else []


def fitted(case: Case, finding: Finding) -> Finding | None:
    """The one option that fits what was measured is the suspect."""
    if "suspect" in finding.evidence or not (calls := _open_calls(case, finding)):
        return None
    fits, how = fitting.options(case, finding, _given(case.code, calls), in_force(case.code))
    if len(fits) != 1 or f"({fits[0].location})" in finding.summary:
        return None
    suspect = {"name": fits[0].spelt, "value": fits[0].value, "location": fits[0].location}
    return finding.adding(f"the app passes {_shown(fits[0], [])}, {how}", {"suspect": suspect})


def handed_over(case: Case, finding: Finding) -> Finding | None:
    if not (calls := _open_calls(case, finding)):
        return None
    given = sorted(_given(case.code, calls), key=lambda option: _bearing(case.code, finding, option))
    call, passed = calls[0], {option.spelt: option.value for option in given[: 3 * _MOST_SHOWN]}
    places = list(dict.fromkeys(other.location for other in calls if other.name == call.name))
    clauses = [f"The app {'renders' if call.tag else 'calls'} `{call.name}` ({_some(places, ' or ')})"]
    shown = [_shown(option, places) for option in given if _is_worth_telling(case.code, finding, option)]
    events = [f"`{name}` ({place})" for other in calls for name, place in other.events.items()]
    events = [event for event in events if event not in finding.summary]
    for verb, items in (("passes", shown), ("subscribes to", events)):
        if items and "suspect" not in finding.evidence:
            clauses.append(f"{verb} {_some(items, ', ')}")
    handover = {"to": call.name, "library": call.package, "location": call.location, "passed": passed}
    summary = f"{finding.summary} {', and '.join(clauses)}."
    return Finding(finding.verdict, summary, finding.evidence | {"handover": handover})


def is_elsewhere(code: AppCode, location: str) -> bool:
    """Whether what the library was given can be seen, and this line of the text is no part of it."""
    calls = _calls(code)
    given = _given(code, calls) if calls else []
    is_seen = any(option in given for option in in_force(code))
    is_in_a_call = any(
        option.location == location and call.holds(option) for option in code.options for call in code.calls
    )
    return is_seen and not is_in_a_call and all(option.location != location for option in given)
