"""What the components around a drag's handle say of it: who wrote it, what is passed, and what remounted."""

from dataclasses import dataclass, field

from electroscope.core.sourcemap import Position
from electroscope.features.components.authorship import (
    Located,
    in_files,
    is_own,
    nearest_own,
    of_other_components,
    short,
)
from electroscope.features.drag.protocol import Makers, Renewed
from electroscope.features.drag.verdicts import written
from electroscope.features.drag.verdicts.authored import AppCode, Given, Remount, Usage

_Nearest = tuple[Located, Position]


@dataclass
class Surroundings:
    """What tells the handle's part of the app's text from that of other widgets."""

    files: set[str] = field(default_factory=set)
    """That of the app's nearest component."""
    foreign: set[str] = field(default_factory=set)
    """The files of the app's components that are not around the handle."""
    used: str | None = None
    """The tag that makes the handle's component, where the framework has recorded it."""


def add_to(
    found: AppCode, makers: Makers, located: list[Located], site: Position | None, files: dict[str, str]
) -> Surroundings:
    """`located` are the makers, nearest first, and `site` is where the handle's own tag is written."""
    nearest = nearest_own(located, site and in_files(site, files))
    built = [item.origin.name for item in located]
    found.renamed = {
        item.origin.name: item.tag
        for item in located
        if item.is_own and item.tag and built.count(item.origin.name) == 1
    }
    found.library = [item.origin.name for item in located if item.defined and not item.is_own]
    found.usages = _usages(located, makers.given)
    found.remount = _remount(makers.renewed, located, nearest, files) if makers.renewed else None
    around = Surroundings(foreign=of_other_components(located, files) if makers.whole else set())
    if nearest:
        component, place = nearest
        found.component, found.location = component.name, short(place)
        around.files = {place.source}
        around.used = short(component.used) if component.origin.site and component.used else None
    return around


def _usages(located: list[Located], passed: list[Given]) -> list[Usage]:
    usages = []
    # Where no line says who uses a component, the app uses the one just inside its own.
    for item, given, parent in zip(located, passed, [*located[1:], None], strict=False):
        used = item.used if item.used and is_own(item.used.source) else None
        is_a_librarys = not item.is_own and (used or (not item.used and parent and parent.is_own))
        # Vue's components declare their events, so the app's own can be seen to lack a listener too.
        unbound = "modelValue" in given.passed and "onUpdate:modelValue" not in given.passed
        if is_a_librarys or (unbound and item is located[0]):
            usages.append(Usage(name=item.name, location=used and short(used), **vars(given)))
    return usages


def _remount(
    renewed: Renewed, located: list[Located], nearest: _Nearest | None, files: dict[str, str]
) -> Remount | None:
    if renewed.index >= len(located):
        return None
    item, *parents = located[renewed.index :]
    place = item.used if renewed.by == "key" else item.defined
    name, location = item.name, place and short(place)
    # A library's component may have a minified name, and no line that says who uses it.
    if renewed.by == "key" and not place and nearest and nearest[0] in parents[:1]:
        own = {path: text for path, text in files.items() if path == nearest[1].source}
        name, location = written.keyed_in(own) or (name, location)
    return Remount(name=name, by=renewed.by, location=location)
