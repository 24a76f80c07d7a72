"""Tells the app's components from its libraries', and finds where each is written and used."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from electroscope.core.sourcemap import Position, name_in_source
from electroscope.features.components.protocol import Origin

_STACK_PLACE = re.compile(r"^\s+at (?:.*? \()?([a-z][\w+.-]*://.+):(\d+):(\d+)\)?$", re.MULTILINE)
_JSX_TAG = re.compile(r"<[A-Z][\w.]*((?:=>|[^<>])*)")
_OF_COMPONENTS = re.compile(r"\.([jt]sx|vue|svelte)(\?|$)")
_MARKUP = re.compile("</|/>")
_LONGEST_MINIFIED = 3
_OF_VITE = re.compile(r"/@(vite/|react-refresh)")


def is_own(path: str) -> bool:
    return "node_modules" not in path and not _OF_VITE.search(path)


def short(place: Position) -> str:
    """As `cart.ts:12`."""
    return f"{_file_name(place.source)}:{place.line}"


def _file_name(path: str) -> str:
    return PurePosixPath(path.partition("?")[0].replace("\\", "/")).name


def places_in(stack: str) -> list[tuple[str, int, int]]:
    return [(url, int(line), int(column)) for url, line, column in _STACK_PLACE.findall(stack)]


@dataclass
class Located:
    origin: Origin
    defined: Position | None
    used: Position | None
    """The JSX or template that uses it."""
    mapped: bool = False
    tag: str | None = None
    """What the app's text calls it, where the text is known."""

    @property
    def name(self) -> str:
        return self.tag or self.origin.name

    @property
    def is_own(self) -> bool:
        return self.defined is not None and is_own(self.defined.source)


def _full_path(name: str, files: dict[str, str]) -> str:
    """Compilers record a path from the project's root, or only the file's name."""
    tail = "/" + name.replace("\\", "/").lstrip("./")
    return next((path for path in files if path.replace("\\", "/").endswith(tail)), name)


def in_files(site: Position, files: dict[str, str]) -> Position | None:
    """A library that was published as a development build has sites on its author's machine."""
    path = _full_path(site.source, files)
    is_known = not files or not is_own(path) or _file_name(path) in map(_file_name, files)
    return site._replace(source=path) if is_known else None


def _places_of(pattern: str, path: str, text: str) -> list[Position]:
    lines = enumerate(text.split("\n"), 1)
    return [Position(path, n, m.start() + 1) for n, line in lines for m in re.finditer(pattern, line)]


def _definition(item: Located, files: dict[str, str]) -> Position | None:
    if item.origin.file:
        path = _full_path(item.origin.file, files)
        # A dev server wraps each Svelte component in a function of its own, to replace it later.
        is_librarys = not item.is_own and item.origin.framework != "svelte"
        if item.defined and (_file_name(item.defined.source) == _file_name(path) or is_librarys):
            return item.defined
        # A library that ships single-file components is compiled with the app, and is not among its files.
        return Position(path, 1, 1) if path in files or not files or not is_own(path) else item.defined
    named = rf"\bname:\s*[\"']{re.escape(item.origin.name)}[\"']"
    found = (place for path, text in files.items() for place in _places_of(named, path, text))
    return item.defined or next(found, None)


def _use(item: Located, parents: list[Located], files: dict[str, str]) -> Position | None:
    if item.used and (used := in_files(item.used, files)):
        return used
    # A bundler adds a number to the second of two like names, and a template may spell a name with dashes.
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", item.name)
    tag = rf"(?i)(<|\b(h|createElement)\()(\w+\.)?{'-?'.join(words)}\d*(?![\w-])"
    for parent in parents:
        if words and parent.defined and (text := files.get(parent.defined.source)):
            tags = _places_of(tag, parent.defined.source, text)
            tags = [one for one in tags if one.line >= parent.defined.line] or tags
            if tags:
                return _which(item, tags, is_child=parent is parents[0])
            is_disguised = parent is parents[0] and not item.is_own
            return _tag_with(item.origin.props, parent.defined, text) if is_disguised else None
    return None


def _which(item: Located, tags: list[Position], *, is_child: bool) -> Position | None:
    """Each tag makes one component, unless a loop or a condition is in play."""
    index, count = item.origin.among or (0, 1)
    if len(tags) == 1 or (item.origin.framework == "react" and (count == 1 or not item.is_own)):
        return tags[0]  # The others may be of later components in the file.
    if item.origin.among is None:
        return None if item.is_own and item.origin.framework == "vue" else tags[0]
    return tags[index] if count == len(tags) and is_child else None


def _tag_with(props: list[str], start: Position, text: str) -> Position | None:
    """A minified library's component has another name than its tag, which is then known by its props."""
    fitting = []
    for tag in _JSX_TAG.finditer(text):
        line = text.count("\n", 0, tag.start()) + 1
        names = set(re.findall(r"\s(\w+)=[{\"']", tag[1])) - {"key", "ref"}
        if line >= start.line and names and names <= set(props):
            column = tag.start() - text.rfind("\n", 0, tag.start()) + 1
            fitting.append((-len(names), Position(start.source, line, column)))
    return min(fitting)[1] if fitting else None


def completed(found: list[Located], files: dict[str, str]) -> list[Located]:
    """Fills in, from the app's text, what the framework does not record. The components are nearest first."""
    found = [replace(item, defined=_definition(item, files)) for item in found]
    for index, item in enumerate(found):
        if item.defined and (text := files.get(item.defined.source)):
            item.tag = _name_as_written(item, item.defined, text)
        # The app's text may have a tag of the same name as a component that a library makes for itself.
        maker = None if item.is_own else item.origin.made_by
        item.used = _use(item, found[index + 1 :] if maker is None else found[maker : maker + 1], files)
        if item.used and not item.is_own and (text := files.get(item.used.source)):
            line = "".join(text.split("\n")[item.used.line - 1 : item.used.line])
            tag = re.search(r"<([A-Z][\w.]*)", line[max(item.used.column - 2, 0) :])
            item.tag = tag[1] if tag and item.used.column > 1 else None
    return found


def _name_as_written(item: Located, defined: Position, text: str) -> str | None:
    """A bundler numbers a name that is taken, and a minifier gives it another."""
    name = item.origin.name
    if (
        item.mapped
        and item.origin.framework == "react"
        and (len(name) <= _LONGEST_MINIFIED or name == "Anonymous")
    ):
        written = name_in_source(text, defined.line - 1, defined.column - 1)
        if written[:1].isupper():
            return written
    plain = name.rstrip("0123456789")
    return plain if name not in text and plain and plain in text else None


def of_other_components(found: list[Located], files: dict[str, str]) -> set[str]:
    """The files with JSX or a template in which none of these is written or used."""
    own = {place.source for item in found for place in (item.defined, item.used) if place} & files.keys()
    marked_up = {path for path, text in files.items() if _OF_COMPONENTS.search(path) and _MARKUP.search(text)}
    return marked_up - own if own else set()


def nearest_own(found: list[Located], site: Position | None) -> tuple[Located, Position] | None:
    """The app's component nearest to an element, and the line of its JSX or template that leads there."""
    owner = next((item for item in found if item.is_own), None)
    if owner is None or owner.defined is None:
        return None
    inner = [site, *(item.used for item in found[: found.index(owner)])]
    place = next((place for place in inner if place and is_own(place.source)), owner.defined)
    # JSX that is handed down as children is its writer's, and not that of the component that shows it.
    above = [
        (item.defined.line, item) for item in found if item.defined and item.defined.source == place.source
    ]
    writer = max((pair for pair in above if pair[0] <= place.line), key=lambda pair: pair[0], default=None)
    return writer[1] if writer else owner, place
