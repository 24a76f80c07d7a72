"""Finds, in the app's own text, the props, options and attributes whose names bear on a drag."""

import functools
import itertools
import re
from collections.abc import Container, Iterable

from electroscope.core.sourcemap import Position
from electroscope.features.components.authorship import short
from electroscope.features.drag.verdicts.authored import Declared, Setting

# These match plain names: in lower case, with no dashes or underscores.
BOUND = re.compile(
    r"^(math\.)?(max|min)|(max|min)(imum)?(width|height|size)?s?$|limit|bound(?!ing(client)?rect)|extent"
    r"|restrict|within|contain(ment)?$|constrain|^(modifiers|parent)$"
)
BETWEEN_THUMBS = re.compile(r"^(margin|gap|pushable)$")
PASSING_THUMBS = re.compile(r"cross(ing)?$|swap$")
OFF_WHEN_TRUE = re.compile(
    r"disable|^readonly|^(is|auto)?(locked|lock|readonly|frozen|static|fixed|pinned)$"
    r"|^(no|lock|prevent|suppress)(drag|resiz|mov|sort)|(un|non)(drag|grab|resiz|mov)|^lock\w*[xy]$"
)
OFF_WHEN_FALSE = re.compile(
    r"(?<!un)(drag|grab|resize?|move?|sort|drop|connect|reorder|edit)[bgp]?able|enabled$"
    r"|(enable|allow|can)(col(umn)?|row)?(drag|resiz|move|sort|drop|pan|reorder)|^(enable|allow|can)$"
    r"|^((drag)?sort|put|pull|panondrag|drag(ging|listener|nodes?|items?)?|resiz(e|ing)|panning)$"
)
ONLY_FROM = re.compile(r"handle(s|selector|class|classname)?$|^(allowfrom|draggable)$")
NOT_FROM = re.compile(r"cancel$|^(filter|ignore|ignorefrom|exclude(class)?|nodragselector)$")
AXIS = re.compile(r"^(lock|drag)?axis$|^(drag|type)$")
KIND = re.compile(r"^(((drag|drop|sort)\w*)?group(name)?|type|accept\w*|scope|connectwith)$")
THRESHOLD = re.compile(r"^(drag|start|min|activation)*(distance|threshold)$")
DELAY = re.compile(r"^(drag|start|activation|press)*(delay|hold)$")
GRID = re.compile(r"^(drag|snap|resize)?grid$|^draginterval$")
GOES_BACK = re.compile(r"snap(back|to(origin|start))|^revert$")
OFF_BY_DEFAULT = ("draggable", "resizable", "movable", "sortable", "reorderable", "editable")
"""Some libraries wait for the app to turn these on, so they count even if its text lacks them."""
_KINDS = (
    *(BOUND, BETWEEN_THUMBS, PASSING_THUMBS, OFF_WHEN_TRUE, OFF_WHEN_FALSE, ONLY_FROM, NOT_FROM),
    *(AXIS, KIND, THRESHOLD, DELAY, GRID, GOES_BACK),
)

_NOT_CODE = re.compile(
    r"/\*.*?\*/|<!--.*?-->|(?<![:\"'\\])//[^\n]*|^import [^\n]*|<style\b.*?</style>", re.S | re.M
)
_NAME = re.compile(r"(?<![\w$-])(Math\.m(?:in|ax)|[A-Za-z_$][\w$]*(?:-[a-z]+)*)(\s*(?::|=(?![=>])|\()\s*)?")
QUOTED = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'|`[^`]*`")
CONSTANT = re.compile(r"[-\d.,\s\[\]]+(px|%)?|true|false|\{(\s*\w+:\s*-?[\d.]+,?)+\s*\}")
_SELECTOR = re.compile(r"(?!#[\da-fA-F]{3,8}$)[.#\[][A-Za-z_-]")
_OF_THE_SYSTEM = re.compile(r"(text|image|audio|video|application)/|Files$|[.#\[*]")
"""Kinds that come from outside the app, and selectors."""
_TAG = re.compile(r"<([A-Za-z][\w.-]*)(?:[^<>]|=>)*$")
_TYPE = re.compile(r"(number|string|boolean|any|unknown)\b(?![.(])")
_LONGEST_VALUE = 120
_MOST = 400
_MOST_ON_A_LINE = 5


def plain(name: str) -> str:
    return re.sub(r"^data-|[-_$]", "", name).lower()


def words_in(code: str) -> set[str]:
    """The plain names in a script's text."""
    return set(map(plain, set(re.findall(r"[A-Za-z_$][\w$]*", code))))


@functools.lru_cache(maxsize=200)
def code_of(source: str) -> str:
    """With blanks for comments, imports and styles."""
    return _NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)


def line_at(path: str, text: str, offset: int) -> str:
    return short(Position(path, text.count("\n", 0, offset) + 1, 1))


def value_at(text: str, start: int) -> str:
    if quoted := QUOTED.match(text, start):
        return quoted[0]
    depth = 0
    for end, character in enumerate(text[start : start + _LONGEST_VALUE], start):
        depth += (character in "([{") - (character in ")]}")
        if depth < 0 or (depth == 0 and character in ",;\n"):
            return text[start:end].strip()
        if depth == 0 and character in ")]}":
            return text[start : end + 1] + " => …" * text.startswith(" =>", end + 1)
    return text[start : start + _LONGEST_VALUE]


def _number_among(text: str, start: int) -> str | None:
    """Of the two arguments that begin there, the one that is a number, or the name of one."""
    first = value_at(text, start)
    second = value_at(text, text.find(",", start + len(first)) + 1)
    for argument in (first, second):
        named = re.search(rf"\bconst {re.escape(argument)}\s*=\s*([\d.]+)\s*[;\n]", text)
        if named or CONSTANT.fullmatch(argument):
            return named[1] if named else argument
    return None


@functools.lru_cache(maxsize=2000)
def _declared(path: str, source: str) -> list[Declared]:
    text = code_of(source)
    found = []
    for match in _NAME.finditer(text):
        spelt, sign, name = match[1], (match[2] or "").strip(), plain(match[1])
        if not any(kind.search(name) for kind in _KINDS):
            continue
        before = text[max(match.start() - 600, 0) : match.start()]
        if before.endswith("function "):
            continue
        tag = _TAG.search(before) if sign in ("", "=") else None
        if tag and tag[0].count("{") > tag[0].count("}"):
            tag = None  # It is inside the value of another attribute.
        # A name by itself is an attribute that is true, or short for a variable of that name.
        if not sign and not (before[-1:].isspace() and (tag or before.rstrip()[-1:] in "{,")):
            continue
        value = value_at(text, match.end()) if sign else ""
        if sign == ":" and _TYPE.match(value):
            continue
        if name.startswith("math.") and not CONSTANT.fullmatch(value):
            value = _number_among(text, match.end()) or value
        if tag and value[:1] == "{":
            value = value[1:-1].strip()
        is_bound = sign == "=" and before.endswith(":")
        is_text = bool(QUOTED.fullmatch(value))
        value = " ".join((value[1:-1] if is_text else value).split())
        found.append(
            Declared(
                name=name,
                spelt=spelt,
                value=value,
                constant=(is_text and not is_bound and "${" not in value) or bool(CONSTANT.fullmatch(value)),
                tag=tag[1] if tag else None,
                tag_at=line_at(path, text, match.start() - len(tag[0])) if tag else None,
                call=sign == "(",
                location=line_at(path, text, match.start()),
            )
        )
    return found


def _is_alone(item: Declared, files: dict[str, str]) -> bool:
    if not item.name.startswith(("accept", "group")) or item.call or "=>" in item.value:
        return False
    kinds = [item.value] if item.constant else [text[1:-1] for text in QUOTED.findall(item.value)]
    spelt = [f"{quote}{kind}{quote}" for kind in kinds for quote in "\"'`"]
    is_own = kinds and not any(_OF_THE_SYSTEM.match(kind) for kind in kinds)
    return bool(is_own) and sum(text.count(one) for text in files.values() for one in spelt) == len(kinds)


def declared_in(files: dict[str, str], involved: set[str], foreign: Container[str] = ()) -> list[Declared]:
    """`involved` are the files of the handle's component and listeners."""
    return [
        item.model_copy(
            update={
                "near": path in involved or len(files) <= 3,
                "alone": _is_alone(item, files),
                "foreign": path in foreign and path not in involved,
            }
        )
        for path, text in files.items()
        for item in _declared(path, text)
    ]


def only_line(files: dict[str, str], pattern: str) -> str | None:
    """Where a pattern is found, if that is in one line of the app's."""
    found = {
        line_at(path, text, match.start())
        for path, text in files.items()
        for match in itertools.islice(re.finditer(pattern, text), _MOST_ON_A_LINE)
    }
    return found.pop() if len(found) == 1 else None


def style_in(files: dict[str, str], name: str, value: str) -> str | None:
    """The line of an inline style's property and value, as CSS or as JavaScript spells them."""
    spelt = re.escape(name) if name.startswith("--") else "(-?webkit-?)?" + name.replace("-", "-?")
    shown = re.escape(value.removesuffix("px"))
    return only_line(files, rf"(?i)(?<![\w-]){spelt}[\"']?\s*[:=,][^,;\n]*?(?<![\w.]){shown}(px)?(?!\w)")


def element_in(files: dict[str, str], name: str) -> str | None:
    """The one line, but for CSS rules, that spells the id or a class of an element such as `p#veil.wide`.

    Frames are few, so one is also known by its tag.
    """
    spelt = [rf"(?<=[\"'`#. ]){token}(?=[\"'`. ])(?! *\{{)" for token in re.findall(r"[#.]([\w-]+)", name)]
    if frame := re.match(r"(iframe|webview)(?![\w-])", name):
        spelt.append(rf"(<|\b(createElement|h)\([\"']){frame[1]}\b")
    return next(filter(None, (only_line(files, pattern) for pattern in spelt)), None)


def keyed_in(files: dict[str, str]) -> tuple[str, str] | None:
    """The name and line of the one component's tag that is given a `key`."""
    found = [
        (match[1], line_at(path, text, match.end()))
        for path, text in files.items()
        for match in re.finditer(r"<([A-Z][\w.]*)(?:[^<>]|=>)*?[\s:]key=", code_of(text))
    ]
    return found[0] if len(found) == 1 else None


def selectors(declared: Iterable[Declared]) -> list[Setting]:
    found = {(item.name, item.value) for item in declared if item.constant and _SELECTOR.match(item.value)}
    return [Setting(name=name, value=value, side="written") for name, value in sorted(found)]


def may_take_listeners_away(item: Declared) -> bool:
    # A function that picks the handles is asked by a listener, so it leaves that in place.
    picks = () if "=>" in item.value else (ONLY_FROM, NOT_FROM)
    return any(kind.search(item.name) for kind in (OFF_WHEN_TRUE, OFF_WHEN_FALSE, *picks))


def relevant(declared: list[Declared], in_force: list[Setting]) -> list[Declared]:
    names = {setting.name for setting in in_force}
    return sorted(
        (item for item in declared if item.near or item.name in names), key=lambda item: not item.near
    )[:_MOST]
