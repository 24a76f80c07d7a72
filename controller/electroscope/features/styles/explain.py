"""Why a property has its value."""

import secrets

from electroscope.app.app import App
from electroscope.app.devtools import devtools_for
from electroscope.app.element import Element
from electroscope.core.masking import mask_urls
from electroscope.core.model import Model
from electroscope.core.text import shorten
from electroscope.features.styles import protocol
from electroscope.features.styles.cascade import Declaration, ranked
from electroscope.features.styles.sheets import Sheets

_BEATEN = 5
_ORIGINS = {"user-agent": "browser", "injected": "insertCSS"}


class Declared(Model):
    property: str
    """As it is written, so perhaps a shorthand."""
    value: str
    selector: str
    location: str | None = None
    important: bool | None = None
    origin: str | None = None
    """`browser` or `insertCSS`, for a rule that is not the page's own."""


class Winning(Declared):
    inherited_from: str | None = None
    animated: bool | None = None
    """An animation or a transition overrides it now."""
    beat: list[Declared]
    """The strongest five, in order."""


async def explain(app: App, element: Element, properties: list[str]) -> dict[str, Winning | None]:
    """A shorthand whose parts have different winners is answered part by part."""
    key = secrets.token_hex(4)
    subject = await element.run(protocol.subject(properties, key))
    frame = element.frame
    if element.may_enter_frames:
        handle = await element.locator.element_handle()
        frame = await handle.owner_frame() or frame
        await handle.dispose()
    rules: dict[str, Winning | None] = {}
    async with devtools_for(frame) as devtools:
        sheets = await Sheets.of(app, devtools)
        matched = await sheets.matched(await devtools.reference("styleSubject", key))
        if not matched:
            raise element.missing()
        for name, longhands in subject["longhands"].items():
            parts = {
                part["name"]: (ranked(matched, part["name"], part["aliases"]), part["animated"])
                for part in longhands
            }
            first, *others = parts.values()
            if all(found[:1] == first[0][:1] for found, _ in others):
                every = [one for found, _ in parts.values() for one in found]
                parts = {name: ([one for i, one in enumerate(every) if one not in every[:i]], first[1])}
            for part, (found, animated) in parts.items():
                rules[part] = await _winning(sheets, found, subject["ancestors"], animated)
    return rules


async def _winning(
    sheets: Sheets, found: list[Declaration], ancestors: list[str], animated: bool
) -> Winning | None:
    if not found:
        return None
    first, *beaten = [await _declared(sheets, one) for one in found[: _BEATEN + 1]]
    above = dict(enumerate(ancestors, 1)).get(found[0].level)
    return Winning(**dict(first), inherited_from=above, animated=animated or None, beat=beaten)


async def _declared(sheets: Sheets, found: Declaration) -> Declared:
    place = await sheets.place(found)
    return Declared(
        property=found.property,
        value=mask_urls(shorten(found.value, 200)),
        selector=shorten(found.selector, 200),
        location=mask_urls(f"{place.source}:{place.line}") if place else None,
        important=found.important or None,
        origin=_ORIGINS.get(found.origin),
    )


def summary_of(rules: dict[str, Winning | None]) -> str:
    """Of the first two properties."""

    def sentence(name: str, rule: Winning | None) -> str:
        if not rule:
            return f"No rule sets {name}."
        file = (rule.location or "").replace("\\", "/").rpartition("/")[2] or rule.origin
        said = f"{name} comes from `{rule.property}: {rule.value}` in {rule.selector}"
        said += f" ({file})" if file else ""
        said += f", inherited from {rule.inherited_from}" if rule.inherited_from else ""
        said += f", which beats {rule.beat[0].selector}" if rule.beat else ""
        return said + (", but an animation overrides it." if rule.animated else ".")

    return " ".join(sentence(*entry) for entry in list(rules.items())[:2])
