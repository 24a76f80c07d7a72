"""The app's own part in a drag: its components, callbacks and settings, and its calls of libraries."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


class Recorded(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, defer_build=True)


class Setting(Recorded):
    """A prop, option or attribute that is in force around the drag."""

    name: str
    """In lower case, with no dashes or underscores."""
    value: Any = None
    side: Literal["handle", "target", "shared", "pane", "other", "written"]
    """Whose it is. `shared` holds both the handle and the target; `written` is only in the text."""
    selects: bool | None = None
    """Whether, as a selector, it matches the pressed element or one around it."""
    exists: bool | None = None


class Declared(Recorded):
    """A setting in the text of the app."""

    name: str
    spelt: str
    value: str
    constant: bool
    location: str
    tag: str | None = None
    call: bool = False
    near: bool = False
    """Whether it is in the file of the handle's component, or of one of its listeners."""
    foreign: bool = False
    """Whether it is of a component that is not around the handle."""
    tag_at: str | None = Field(None, exclude=True)
    alone: bool = False
    """Whether it gives kinds of item that the app spells nowhere else."""


class Option(Declared):
    """A property or a prop of any name, in a file that calls a library."""

    span: tuple[int, int]

    def holds(self, inner: "Option") -> bool:
        return inner.lies_in(self.location, self.span)

    def lies_in(self, location: str, *spans: tuple[int, int]) -> bool:
        """A span before the text's start is that of a component, whichever file gives it its props."""
        in_file = self.span[0] < 0 or location.rpartition(":")[0] == self.location.rpartition(":")[0]
        return in_file and any(start < self.span[0] < end for start, end in spans)


class LibraryCall(Recorded):
    """A call, or a tag, of something that the app imports from a package."""

    name: str
    package: str | None = None
    location: str
    span: tuple[int, int]
    variables: list[tuple[int, int]] = []
    """The spans of the objects that it is given by name."""
    events: dict[str, str] = {}
    """Those of its result that the app subscribes to, and where."""
    unchangeable: list[str] = []
    """The values that it is given, without the callback by which the drag would have changed them."""
    file: str = Field("", exclude=True)
    tag: bool = False
    listens: bool = False
    """Whether that package has a listener for the drag."""
    selects: bool = False
    """Whether it is given a selector of an element under the press."""
    near: bool = False
    foreign: bool = False
    literal: bool = False
    """Whether it is given nothing but literals, and so no element."""

    def holds(self, option: Option) -> bool:
        return option.lies_in(self.location, self.span, *self.variables)

    @property
    def ties(self) -> int:
        return 4 * self.listens + 2 * self.selects + self.near


class Callback(Recorded):
    name: str
    calls: int = 0
    asks: bool = False
    """Whether it is named like a question."""
    loose: bool = Field(False, exclude=True)
    """Whether it is known only to have run, and none of the drag's objects leads to it."""
    location: str | None = None
    returned: str | None = None


class Given(Recorded):
    """The names of a component's props."""

    passed: list[str]
    plain: dict[str, str] = {}
    """The values of those that are text, numbers or truths."""
    lists: list[str]
    """Those that are lists with an entry for the handle."""
    accepts: list[str]


class Usage(Given):
    """A library's component that the app itself uses."""

    name: str
    location: str | None = None


class Remount(Recorded):
    """The component that was mounted anew, since its key changed or its function was made again."""

    name: str
    by: Literal["key", "definition"]
    location: str | None = None


class AppCode(Recorded):
    """The app's own part in a drag, as opposed to its libraries'."""

    component: str | None = None
    location: str | None = None
    library: list[str] = []
    """The names of the libraries' components around the handle."""
    renamed: dict[str, str] = {}
    """What the source calls those of the app's components that the build has renamed."""
    usages: list[Usage] = []
    remount: Remount | None = None
    tags: dict[str, str | None] = {}
    """By an element's name, the one line that writes it. Only for those that a summary blames."""
    listeners: dict[int, str] = {}
    callbacks: list[Callback] = []
    has_settings: bool = True
    """Whether the fields below were gathered."""
    settings: list[Setting] = []
    declared: list[Declared] = []
    calls: list[LibraryCall] = []
    options: list[Option] = []
    held: list[Setting] = []
    """What the drag's own objects hold under the names of `options`. A function's value is its place."""
    read: list[str] | None = None
    """The names in `declared` and `options` that a library's function uses, of those that the drag ran."""
