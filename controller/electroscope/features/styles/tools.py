"""Styles."""

from electroscope.app.call import Call
from electroscope.core.model import Model
from electroscope.dispatch.arguments import ElementArgs
from electroscope.dispatch.tool import tool
from electroscope.features.styles import protocol
from electroscope.features.styles.explain import Winning, explain, summary_of


class StyleArgs(ElementArgs):
    properties: list[str]
    explain: bool = False

    def deadline_ms(self) -> float:
        # Source maps have to load.
        return self.timeout_ms * (4 if self.explain and "timeout_ms" not in self.model_fields_set else 1)


class Styles(Model):
    summary: str | None = None
    exists: bool
    styles: dict[str, str] | None
    rules: dict[str, Winning | None] | None = None
    """With `explain`: each property's winning declaration, or null where no rule sets it."""


@tool(read_only=True, expects="styles", masks="nothing")
async def get_computed_style(call: Call, args: StyleArgs) -> Styles:
    """Computed CSS properties of the first match. `explain` adds the rule that wins, its line, and what it
    beat."""
    element = await call.element()
    found, styles = await element.find(protocol.styles(args.properties))
    if not (found and args.explain):
        return Styles(exists=found, styles=styles)
    rules = await explain(call.app, element, args.properties)
    return Styles(summary=summary_of(rules), exists=True, styles=styles, rules=rules)
