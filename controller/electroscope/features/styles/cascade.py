"""Picks the declaration that wins, from what DevTools' `CSS.getMatchedStylesForNode` answers."""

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
INHERITED = {"pointer-events", "app-region"}
INLINE = "inline style"


@dataclass
class Declaration:
    property: str
    value: str
    selector: str
    sheet: str | None
    line: int | None
    """From 0, within the style sheet."""
    column: int


def winner(matched: dict[str, Any], name: str) -> Declaration | None:
    names = [name, *ALSO_SET_BY.get(name, [])]
    levels = [matched, *(matched.get("inherited", []) if name in INHERITED else [])]
    return next((found for level in levels if (found := _winner_on_element(level, names))), None)


def _winner_on_element(matched: dict[str, Any], names: list[str]) -> Declaration | None:
    # DevTools lists the rules from the weakest to the strongest.
    rules = [match["rule"] for match in matched.get("matchedCSSRules", [])]
    styles = [(rule["selectorList"]["text"], rule["style"]) for rule in rules if rule["origin"] == "regular"]
    styles.append((INLINE, matched.get("inlineStyle") or {}))
    found: list[tuple[bool, Declaration]] = []
    for selector, style in styles:
        declared = [
            item
            for item in style.get("cssProperties", [])
            if item["name"] in names and item.get("parsedOk", True) and not item.get("disabled")
        ]
        # What was written has a range; the longhands that DevTools derives from it have none.
        for item in [item for item in declared if "range" in item] or declared:
            place = item.get("range", {}) if selector != INLINE else {}
            line, column = place.get("startLine"), place.get("startColumn", 0)
            declaration = Declaration(
                item["name"], item["value"], selector, style.get("styleSheetId"), line, column
            )
            found.append((item.get("important", False), declaration))
    return max(reversed(found), key=lambda entry: entry[0])[1] if found else None
