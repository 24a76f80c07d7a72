"""Finds, in the app's own text, where it calls a library and what it writes there, whatever the names."""

import functools
import itertools
import re

from electroscope.features.drag.verdicts import written
from electroscope.features.drag.verdicts.authored import LibraryCall, Option
from electroscope.features.drag.verdicts.trace import Trace

_IMPORT = re.compile(
    r"\b(?:import|const|let|var)\s+([\w$\s,*{}:]{1,600}?)\s*(?:from\s*|=\s*require\()"
    r"[\"']((?:@[\w.-]+/)?\w[\w.-]*)[\"'/]"
)
_FRAMEWORKS = "react|react-dom|scheduler|preact|vue|@vue/[\\w-]+|svelte|solid-js|lit|lit-html|electron"
FRAMEWORK = re.compile(rf"node_modules[/\\](?:\.vite/deps/)?(?:{_FRAMEWORKS})[/\\._]")
_SHORTHAND = re.compile(r"(?<=[{,])\s*([A-Za-z_$][\w$]*)\s*(?=[,}])")
_ASSIGNED = re.compile(r"(?<![\w$.])(?!this\b)[\w$]+\.([A-Za-z_$][\w$]*) = (?=[\"'\d]|true|false)")
_PAIR = re.compile(r"[{,]\s*([A-Za-z_$][\w$]*)\s*:\s*|(?<=[\s:])([A-Za-z][\w-]*)(=(?=[{\"'])|(?=\s|/?>))")
OF_THE_MARKUP = re.compile(r"class(name)?$|^(style|id|key|ref|children|title|label|name|role|aria.*)$")
_COMPONENT = re.compile(r"(?<![\w$.])<([A-Z][\w$.]*|\w+\.\w+)")
_CHAINED = re.compile(r"\s*\.([\w$]+)\(")
_HANDLER = r"(?:async|function|\(|[A-Za-z_$][\w$.]*\s*(?:=>|\)))"
_SUBSCRIBES = rf"\s*\.[\w$]+\(\s*[\"']([\w:. -]+)[\"']\s*,\s*{_HANDLER}"
_VARIABLE = re.compile(r"(?<![\w$])(?!(?:true|false|null)\b)[A-Za-z_$][\w$]*+(?!\s*:)")
_NEARBY = 120
_LONGEST_CALL = 3000
_MOST_FILES = 12
_MOST_CALLS = 30
_MOST_OPTIONS = 200


def _end_of(bare: str, start: int) -> int:
    """Of the brackets, or the opening tag, that begin there."""
    depth, is_tag = 0, bare[start] == "<"
    for end, character in enumerate(bare[start : start + _LONGEST_CALL], start):
        depth += (character in "([{") - (character in ")]}")
        if depth <= 0 and (not is_tag or character == ">"):
            return end + 1
    return start + 1


def _without_strings(text: str) -> str:
    return written.QUOTED.sub(lambda match: match[0][0] + " " * (len(match[0]) - 2) + match[0][0], text)


def is_balanced(code: str) -> bool:
    """Whether it closes no bracket that it has not opened."""
    steps = ((character in "([{") - (character in ")]}") for character in _without_strings(code))
    return min(itertools.accumulate(steps, initial=0)) == 0


def _variables(bare: str, start: int, end: int) -> list[tuple[int, int]]:
    """The object literals that a call is given as a whole argument, or spread."""
    spans = []
    for match in re.compile(r"(?:[(,]|\.\.\.)\s*([\w$]+)\s*(?=[,)}])").finditer(bare, start, end):
        name, at = match[1], match.start(1)
        if bare.count("(", start, at) - bare.count(")", start, at) > (bare[start] != "<"):
            continue  # It is the argument of another call.
        literals = [*re.finditer(rf"\b(?:const|let|var) {re.escape(name)}\b[^=\n]*=\s*\{{", bare)]
        if len(literals) == 1:
            spans.append((literals[0].end() - 1, _end_of(bare, literals[0].end() - 1)))
    return spans


def _events(path: str, text: str, start: int, end: int) -> dict[str, str]:
    found = [*re.compile(rf"\){_SUBSCRIBES}").finditer(text, start, end)]
    if kept := re.search(r"([\w$]+)\s*=\s*(new\s+)?$", text[max(start - _NEARBY, 0) : start]):
        found += re.compile(rf"(?<![\w$]){re.escape(kept[1])}{_SUBSCRIBES}").finditer(text, end)
    return {match[1]: written.line_at(path, text, match.start(1)) for match in found}


def imported(source: str) -> dict[str, str]:
    """The package of each name that comes from a library."""
    return {
        name: package
        for names, package in _IMPORT.findall(source)
        if not re.fullmatch(_FRAMEWORKS, package)
        for name in re.findall(r"([\w$]+)\s*(?:[,}]|$)", names)
    }


def uses(source: str, name: str) -> bool:
    """Whether it calls a global of that name, or one of its methods."""
    return name in source and bool(re.search(rf"(?<![\w$.]){re.escape(name)}(\.[\w$]+)*\(", source))


def importing(source: str, packages: dict[str, str]) -> str:
    """With an import for each of these globals that it uses. They come last, so that no line moves."""
    used = {name: re.sub(r"\s", "-", package) for name, package in packages.items() if uses(source, name)}
    return source + "".join(f'\nimport {name} from "{package}"' for name, package in used.items())


@functools.lru_cache(maxsize=2000)
def _calls(path: str, source: str) -> list[LibraryCall]:
    if not (packages := imported(source)):
        return []
    text, names = written.code_of(source), "|".join(map(re.escape, packages))
    bare, found = _without_strings(text), []
    for match in re.finditer(rf"(?<![\w$.])(<?)(({names})(?:\.[\w$]+)*)(?![\w$])(<[^<>()]*>)?(\(?)", bare):
        if not (match[1] or match[5]):
            continue
        start, name = match.start(), match[2]
        end = _end_of(bare, start if match[1] else match.end() - 1)
        while not match[1] and (link := _CHAINED.match(bare, end)):
            is_event = re.match(_SUBSCRIBES, text[end : end + _NEARBY])
            name, end = name if is_event else f"{match[2]}(…).{link[1]}", _end_of(bare, link.end() - 1)
        found.append(
            LibraryCall(
                name=name,
                package=packages[match[3]],
                tag=bool(match[1]),
                file=path,
                location=written.line_at(path, text, start),
                span=(start, end),
                literal=not match[1] and not _VARIABLE.search(bare, match.end(), end),
                variables=_variables(bare, start, end),
                events={} if match[1] else _events(path, text, start, end),
            )
        )
    return found


def is_chained(path: str, source: str, offset: int, method: str) -> bool:
    """Whether what begins there is an argument of a method that is chained to a library's call."""
    bare = _without_strings(written.code_of(source))
    return any(
        start < offset < end and bare.count("(", start, offset) - bare.count(")", start, offset) <= 2
        for start, end in (call.span for call in _calls(path, source) if not call.tag)
        if re.search(rf"\)\s*\.{re.escape(method)}\(", bare[start:offset])
    )


@functools.lru_cache(maxsize=200)
def _options(path: str, source: str) -> list[Option]:
    text = written.code_of(source)
    bare, found, skipped = _without_strings(text), [], 0
    # The app's own component may pass its props on to a library.
    tags = [(tag[1], tag.start(), _end_of(bare, tag.start())) for tag in _COMPONENT.finditer(bare)]
    for match in _PAIR.finditer(bare):
        start, spelt = match.start(1 if match[1] else 2), match[1] or match[2]
        tag, opens, _ = next((one for one in tags if one[1] < start < one[2]), (None, 0, 0))
        if start < skipped:
            continue
        is_attribute = tag and bare.count("{", opens, start) == bare.count("}", opens, start)
        if match[2] and not is_attribute:
            continue
        raw = written.value_at(text, match.end()) if match[1] or match[3] else ""
        if OF_THE_MARKUP.search(written.plain(spelt)):
            skipped = match.end() + len(raw)
            continue
        value = raw[1:-1].strip() if match[2] and raw[:1] == "{" else raw or "true"
        is_text = bool(written.QUOTED.fullmatch(value))
        is_fixed = is_text and text[start - 1] != ":" and "${" not in value
        found.append(
            Option(
                name=written.plain(spelt),
                spelt=spelt,
                value=" ".join((value[1:-1] if is_text else value).split()),
                constant=is_fixed or bool(written.CONSTANT.fullmatch(value)),
                tag=tag if match[2] else None,
                location=written.line_at(path, text, start),
                span=(start, match.end() + len(raw)),
            )
        )
    # An option may also be set on what the call has returned.
    for match in _ASSIGNED.finditer(bare):
        raw = written.value_at(text, match.end())
        found.append(
            Option(
                name=written.plain(match[1]),
                spelt=match[1],
                value=raw.strip("\"'"),
                constant=True,
                location=written.line_at(path, text, match.start()),
                span=(match.start(), match.end() + len(raw)),
            )
        )
    return found


def unchangeable(call: LibraryCall, source: str, words: set[str]) -> list[str]:
    """The values that a call is given with no `on…Change`, where the library's `words` have that name."""
    text = written.code_of(source)[slice(*call.span)]
    names = [*(match[1] for match in _PAIR.finditer(text) if match[1]), *_SHORTHAND.findall(text)]
    missing = words - written.words_in(written.code_of(source))
    # The longest name is the most particular: `columnSizing`, and not the `state` that it is in.
    return sorted((name for name in names if f"on{written.plain(name)}change" in missing), key=len)[::-1]


def _selectors(trace: Trace) -> re.Pattern[str]:
    """Matches a string that selects an element under the press, by its id or a class."""
    press = trace.steps[0].point
    under = [item.name for item in trace.elements if item.box and item.box.gap(press) == 0]
    tokens = {token for name in under for token in re.findall(r"[#.][\w-]+", name)} - {"#root", "#app"}
    spelt = [*map(re.escape, tokens), *(rf"ById\([\"']{token[1:]}" for token in tokens if token[0] == "#")]
    return re.compile(rf"(?:{'|'.join(spelt) or '(?!)'})[\"'`]")


def around(
    trace: Trace, files: dict[str, str], involved: set[str], listening: set[str]
) -> tuple[list[LibraryCall], list[Option]]:
    """The calls that may have set the drag up, and the options in their files.

    `involved` are the files of the handle's components and listeners; `listening`, the listeners' packages.
    """
    selects, ranked = _selectors(trace), []
    for path, text in files.items():
        if path in involved or any(package in text for package in listening) or selects.search(text):
            calls = [
                call.model_copy(
                    update={
                        "listens": call.package in listening,
                        "selects": bool(selects.search(text, *call.span)),
                        "near": path in involved or bool(selects.search(text)),
                    }
                )
                for call in _calls(path, text)
            ]
            if calls := [call for call in calls if call.listens or call.near]:
                calls.sort(key=lambda call: -call.ties)
                ranked.append((path not in involved, -calls[0].ties, path, calls))
    best = sorted(ranked)[:_MOST_FILES]
    options = [option for *_, path, _ in best for option in _options(path, files[path])]
    return [call for *_, calls in best for call in calls][:_MOST_CALLS], options[:_MOST_OPTIONS]
