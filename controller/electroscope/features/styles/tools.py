"""Styles."""

from electroscope.app.call import Call
from electroscope.core.model import Model
from electroscope.dispatch.arguments import ElementArgs
from electroscope.dispatch.tool import tool
from electroscope.features.styles import protocol


class StyleArgs(ElementArgs):
    properties: list[str]


class Styles(Model):
    exists: bool
    styles: dict[str, str] | None


@tool(read_only=True, expects="styles")
async def get_computed_style(call: Call, args: StyleArgs) -> Styles:
    """Computed CSS properties of the first match."""
    found, styles = await (await call.element()).find(protocol.styles(args.properties))
    return Styles(exists=found, styles=styles)
