"""Reading elements."""

from typing import Any

from pydantic import Field

from electroscope.app.call import Call
from electroscope.app.iframes import focused_in, viewport_around
from electroscope.app.protocol import drawn_box
from electroscope.core.model import Box, Model
from electroscope.dispatch.arguments import ElementArgs, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.reading import protocol
from electroscope.features.reading.protocol import Listed, Listing


class Found(Model):
    exists: bool


class Count(Found):
    count: int


class TextArgs(ElementArgs):
    trim: bool = True
    rendered: bool = False
    """As shown, in lines. For editors and terminals."""


class Text(Found):
    text: str | None
    hint: str | None = None
    """What of an editor's or a terminal's text is missing, or how to get its lines."""


class AttributeArgs(ElementArgs):
    name: str


class TextValue(Found):
    value: str | None


class BoundingBox(Found):
    box: Box | None


class ElementsArgs(ElementArgs):
    limit: int = Field(50, ge=0)
    attributes: list[str] = ["aria-label", "role", "href", "title"]  # noqa: RUF012 (pydantic copies it)


class Elements(Model):
    count: int
    total: int
    """How many match, listed or not."""
    elements: list[Listed]


class Focused(Model):
    focused: bool
    tag: str | None = None
    id: str | None = None
    classes: str | None = None
    type: str | None = None
    name: str | None = None
    text: str | None = None
    box: Box | None = None

    def to_json(self) -> dict[str, Any]:
        # electron-driver gives null for what a focused element lacks.
        return {**dict.fromkeys(Focused.model_fields if self.focused else ()), **super().to_json()}


@tool(read_only=True, expects="exists")
async def exists(call: Call, args: ElementArgs) -> Count:
    """Whether anything matches, and how many. Does not wait."""
    count = await (await call.element(must_live=False)).all.count()
    return Count(exists=count > 0, count=count)


@tool(core=True, read_only=True, expects="text", masks="nothing")
async def get_text(call: Call, args: TextArgs) -> Text:
    """The text content of the first match. Does not wait."""
    found, read = await (await call.element()).find(protocol.rendered() if args.rendered else protocol.text())
    text, hint = (read.text, read.hint) if read else (None, None)
    return Text(exists=found, text=text.strip() if text and args.trim else text, hint=hint)


@tool(read_only=True, expects="value", masks="nothing")
async def get_attribute(call: Call, args: AttributeArgs) -> TextValue:
    """An attribute of the first match."""
    found, value = await (await call.element()).find(protocol.attribute(args.name))
    return TextValue(exists=found, value=value)


@tool(read_only=True, expects="value", masks="nothing")
async def get_value(call: Call, args: ElementArgs) -> TextValue:
    """The current value of an input, textarea or select."""
    found, value = await (await call.element()).find(protocol.value())
    return TextValue(exists=found, value=value)


@tool(read_only=True)
async def get_bbox(call: Call, args: ElementArgs) -> BoundingBox:
    """The box of the first match, in the window's CSS pixels; null if it is not drawn."""
    element = await call.element()
    found, box = await element.find(drawn_box())
    return BoundingBox(exists=found, box=box and (await viewport_around(element)).place(box))


@tool(read_only=True, masks="nothing")
async def elements_list(call: Call, args: ElementsArgs) -> Elements:
    """Tag, id, classes, text, box and attributes of each match."""
    element = await call.element()
    _, found = await element.find_all(protocol.list_matches(args.limit, args.attributes))
    listed = found or Listing(total=0, elements=[])
    if listed.elements:
        viewport = await viewport_around(element)
        for row in listed.elements:
            row.box = viewport.place(row.box)
    return Elements(count=len(listed.elements), total=listed.total, elements=listed.elements)


@tool(read_only=True, masks="nothing")
async def focused_element(call: Call, args: WindowArgs) -> Focused:
    """The element that has focus, if any."""
    found = await focused_in(await call.window())
    return Focused(focused=found is not None, **(vars(found) if found else {}))
