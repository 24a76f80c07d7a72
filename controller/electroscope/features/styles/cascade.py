"""Ranks the declarations of a property, from what DevTools' `CSS.getMatchedStylesForNode` answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

ALSO_SET_BY = {
    "app-region": ["-webkit-app-region"],
    "flex-basis": ["flex"],
    "flex-shrink": ["flex"],
    "overflow": ["overflow-x", "overflow-y"],
    "grid-template-columns": ["grid-template", "grid"],
    "grid-template-rows": ["grid-template", "grid"],
    **{f"{bound}width": [f"{bound}inline-size"] for bound in ("", "min-", "max-")},
    **{f"{bound}height": [f"{bound}block-size"] for bound in ("", "min-", "max-")},
}
INLINE = "inline style"
_INHERITED = re.compile(
    r"--.*|(-webkit-)?(app-region|pointer-events|(accent-|caret-)?color|color-scheme|cursor|direction|visibility"
    r"|font.*|line-(height|break)|(letter|word|border)-spacing|word-(break|wrap)|overflow-wrap|hyphens|tab-size"
    r"|white-space.*|text-(align.*|indent|transform|shadow|rendering|wrap.*|emphasis.*|underline.*|fill-color)"
    r"|list-style.*|border-collapse|caption-side|empty-cells|quotes|orphans|widows|writing-mode|user-select"
    r"|fill.*|stroke.*|paint-order|image-rendering|scrollbar-color)"
)


@dataclass
class Declaration:
    property: str
    value: str
    selector: str
    sheet: str | None
    line: int | None
    """From 0, within the style sheet."""
    column: int
    important: bool = False
    origin: str = "regular"
    """`user-agent` for the browser's own, `injected` for `insertCSS`."""
    level: int = 0
    """How many elements above the one asked about it applies."""
    rule_start: tuple[int, int] | None = None
    """The line and column of its selector, from 0."""


def winner(matched: dict[str, Any], name: str) -> Declaration | None:
    """The strongest of the page's own declarations."""
    return next((found for found in ranked(matched, name) if found.origin == "regular"), None)


def ranked(matched: dict[str, Any], name: str, aliases: Sequence[str] = ()) -> list[Declaration]:
    """Strongest first, those of the nearest element that has any. `inherit` leads on to its parent."""
    names = {name, *aliases, *ALSO_SET_BY.get(name, [])}
    inherits = bool(_INHERITED.fullmatch(name))
    passed: list[Declaration] = []
    for level, styles in enumerate([matched, *matched.get("inherited", [])]):
        found = _ranked_on_element(styles, names, level)
        value = found[0].value if found else "unset"
        if value != "inherit" and not (value == "unset" and inherits):
            return found or passed
        passed = passed or found
    return passed


def _ranked_on_element(matched: dict[str, Any], names: set[str], level: int) -> list[Declaration]:
    # DevTools lists the rules from the weakest to the strongest, as if none were important.
    rules = [match["rule"] for match in matched.get("matchedCSSRules", [])]
    styles = [(rule["selectorList"]["text"], rule["style"], rule["origin"], _layer(rule)) for rule in rules]
    hints = ("attribute", matched.get("attributesStyle") or {}, "regular", "")
    styles.insert(sum(rule["origin"] == "user-agent" for rule in rules), hints)
    styles.append((INLINE, matched.get("inlineStyle") or {}, "regular", ""))
    starts = {id(rule["style"]): _start(rule) for rule in rules}
    layers = list(dict.fromkeys([*(layer for *_, layer in styles if layer), ""]))
    found: list[tuple[tuple[int, ...], Declaration]] = []
    for selector, style, origin, layer in styles:
        for item in _declared(style, names):
            place = item.get("range", {}) if selector != INLINE else {}
            value, important = item["value"].removesuffix("!important").strip(), item.get("important", False)
            where = style.get("styleSheetId"), place.get("startLine"), place.get("startColumn", 0)
            declaration = Declaration(item["name"], value, selector, *where, important, origin, level)
            declaration.rule_start = starts.get(id(style))
            # Importance turns the order of origins and of layers around.
            turned = (origin == "user-agent", selector == INLINE, -layers.index(layer)) if important else ()
            found.append(((important, *turned, len(found)), declaration))
    return [declaration for _, declaration in sorted(found, key=lambda entry: entry[0], reverse=True)]


def _start(rule: dict[str, Any]) -> tuple[int, int] | None:
    selectors = rule["selectorList"].get("selectors")
    place = selectors[0].get("range") if selectors else None
    return (place["startLine"], place["startColumn"]) if place else None


def _layer(rule: dict[str, Any]) -> str:
    return ".".join(layer["text"] or str(layer.get("range")) for layer in rule.get("layers", []))


def _declared(style: dict[str, Any], names: set[str]) -> list[dict[str, Any]]:
    declared = [
        item
        for item in style.get("cssProperties", [])
        if item.get("parsedOk", True)
        and not item.get("disabled")
        and names & {item["name"], *(part["name"] for part in item.get("longhandProperties", []))}
    ]
    # What was written has a range; the longhands that DevTools derives from it have none.
    return [item for item in declared if "range" in item] or declared
