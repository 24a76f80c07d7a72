"""What a page tells of its components."""

from typing import Any, Literal

from electroscope.core.model import Model
from electroscope.core.wire import page_command

Framework = Literal["react", "vue", "svelte", "custom-element"]


class Site(Model):
    """A place in JSX or a template, as its framework records it."""

    file: str | None = None
    line: int | None = None
    stack: str | None = None


class Origin(Model):
    framework: Framework
    name: str
    file: str | None = None
    site: Site | None = None
    made_by: int | None = None
    """The index of the component whose render made it."""
    props: list[str]
    """Their names."""
    among: tuple[int, int] | None = None
    """Its index among those of its kind that its parent renders, and their number."""


class Around(Model):
    components: list[Origin]
    """Nearest first. `props` and `state` are of the first."""
    site: Site | None
    props: dict[str, Any]
    state: Any


class Tree(Model):
    tree: str
    count: int
    omitted: int
    hint: str | None = None


class Hook(Model):
    index: int
    kind: str
    value: Any


class Context(Model):
    name: str
    value: Any


class Owner(Model):
    handle: str
    name: str


class Inspected(Model):
    handle: str
    name: str
    key: str | None = None
    kinds: list[str]
    props: dict[str, Any]
    hooks: list[Hook] | None = None
    state: Any = None
    context: list[Context]
    owners: list[Owner]
    elements: list[str]


class Rendered(Model):
    name: str
    count: int
    mounts: int | None = None
    unchanged: int | None = None
    """Renders in which no prop, state or context differed."""
    props: list[str] | None = None
    state: list[str] | None = None
    hooks: list[int] | None = None
    context: list[str] | None = None


class Renders(Model):
    components: list[Rendered]
    total: int
    commits: int
    cursor: int
    dropped: bool


@page_command("components.around")
def around(depth: int, index: int) -> Around:
    """The props and the state are those of the component at `index`, counted from the nearest."""


@page_command("react.find")
def find(named: str | None) -> str | None:
    """The handle of the component around the element, or with no element, of the first of that name."""


@page_command("react.owns")
def owns(handle: str) -> bool: ...


@page_command("react.tree")
def tree(handle: str | None, depth: int | None, match: str | None, max_chars: int) -> Tree: ...


@page_command("react.inspect")
def inspect(handle: str, depth: int) -> Inspected: ...


@page_command("react.renders")
def renders(since: float, limit: int) -> Renders: ...
