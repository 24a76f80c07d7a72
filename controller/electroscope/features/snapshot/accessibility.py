"""CDP's flat list of accessibility nodes as a tree of `role`, `name` and `children`."""

from typing import Any

Node = dict[str, Any]

_ROLES = {"RootWebArea": "WebArea", "StaticText": "text"}
_STRUCTURAL = {"generic", "none", "paragraph", "LineBreak", "LabelText", "ListMarker", "MenuListPopup"}
_DULL_PROPERTIES = {
    "focusable",
    "editable",
    "settable",
    "labelledby",
    "describedby",
    "url",
    "controls",
    "owns",
}
_TRISTATE = {"true": True, "false": False}


def accessibility_tree(nodes: list[Node], root: int | None, *, interesting_only: bool) -> Node | None:
    """`root` is an element's backend node id; by default the tree is the document's."""
    by_id = {node["nodeId"]: node for node in nodes}

    def convert(node: Node, parent_name: str, *, is_root: bool = False) -> list[Node]:
        role, name = node.get("role", {}).get("value", "none"), node.get("name", {}).get("value", "")
        if role == "InlineTextBox":
            return []
        properties = {p["name"]: p["value"].get("value") for p in node.get("properties", [])}
        repeats = role == "StaticText" and name.strip() in parent_name
        dull = (
            node["ignored"]
            or repeats
            or (role in _STRUCTURAL and not name and not properties.get("focusable"))
        )
        value = node.get("value", {}).get("value", "")
        said = parent_name if dull else f"{name} {value}"
        children = [c for id_ in node.get("childIds", []) if id_ in by_id for c in convert(by_id[id_], said)]
        if dull and interesting_only and not is_root:
            return children
        out: Node = {"role": _ROLES.get(role, role), "name": name}
        for key, held in {
            "value": value,
            "description": node.get("description", {}).get("value"),
            **properties,
        }.items():
            held = _TRISTATE.get(held, held) if key != "value" and isinstance(held, str) else held
            if key not in _DULL_PROPERTIES and (held or key in ("checked", "pressed", "expanded")):
                out[key] = held
        return [{**out, "children": children} if children else out]

    top = next((node for node in nodes if root in (None, node.get("backendDOMNodeId"))), None)
    return convert(top, "", is_root=True)[0] if top else None
