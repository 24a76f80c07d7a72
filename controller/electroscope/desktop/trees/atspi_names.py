"""AT-SPI's numbers for roles and states, as ARIA's words."""

from electroscope.desktop.trees.nodes import TOGGLES

_ROLES = {
    "alert": (2, 101, 102),
    "button": (43, 129),
    "canvas": (6, 18),
    "cell": (56,),
    "checkbox": (7,),
    "columnheader": (10, 57),
    "combobox": (11,),
    "dialog": (9, 16, 19, 22),
    "document": (82, 92, 93, 94, 95, 96),
    "group": (0, 20, 24, 28, 30, 39, 46, 49, 53, 67, 68, 85, 86, 87, 99),
    "heading": (83,),
    "img": (3, 13, 26, 27),
    "link": (88,),
    "list": (31, 98),
    "listitem": (32,),
    "menu": (33, 41),
    "menubar": (34,),
    "menuitem": (35, 59),
    "menuitemcheckbox": (8,),
    "menuitemradio": (45,),
    "progressbar": (42, 103),
    "radio": (44,),
    "row": (90,),
    "rowheader": (47, 58),
    "scrollbar": (48,),
    "separator": (50,),
    "slider": (15, 51),
    "spinbutton": (52,),
    "status": (54,),
    "switch": (62, 130),
    "tab": (37,),
    "table": (55, 66),
    "tablist": (38,),
    "text": (1, 29, 73, 81, 116),
    "textbox": (40, 60, 61, 79),
    "toolbar": (63,),
    "tooltip": (64,),
    "tree": (65,),
    "treeitem": (91,),
    "window": (23, 69),
}
ROLES = {number: role for role, numbers in _ROLES.items() for number in numbers}
APPLICATION, FILE_CHOOSER, PASSWORD, SCROLL_PANE = 75, 19, 40, 49

DEFUNCT, SELECTABLE, SHOWING, VISIBLE, MANAGES_DESCENDANTS = (1 << bit for bit in (6, 22, 25, 30, 31))
_ENABLED, _EDITABLE, _EXPANDABLE, _EXPANDED = 1 << 8 | 1 << 24, 1 << 7, 1 << 9, 1 << 10
_CHECKED, _PRESSED, _MIXED, _MULTILINE = 1 << 4, 1 << 20, 1 << 32, 1 << 17
_PLAIN = {"active": 1 << 1, "focused": 1 << 12, "minimized": 1 << 15, "modal": 1 << 16, "selected": 1 << 23}
_WAYS = {"horizontal": 1 << 14, "vertical": 1 << 29}


def states_of(role: str, bits: int) -> list[str]:
    states = [name for name, bit in _PLAIN.items() if bits & bit]
    if not bits & _ENABLED:
        states.append("disabled")
    # Qt holds any button pressed for a moment after a click, a dead one too.
    if role in TOGGLES or bits & _CHECKED:
        is_on = bits & (_CHECKED | _PRESSED * (role == "switch"))
        states.append("mixed" if bits & _MIXED else "checked" if is_on else "unchecked")
    if bits & _EXPANDABLE:
        states.append("expanded" if bits & _EXPANDED else "collapsed")
    if role == "textbox":
        states += ["multiline"] * bool(bits & _MULTILINE) + ["readonly"] * (not bits & _EDITABLE)
    if role == "scrollbar":
        states += [name for name, bit in _WAYS.items() if bits & bit]
    return states
