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


# JSON readers give up at a nesting of 128 to 255, and each level takes two.
_DEEPEST = 48


def accessibility_tree(nodes: list[Node], root: int | None, *, interesting_only: bool) -> Node | None:
    """`root` is an element's backend node id; by default the tree is the document's.

    Below a certain depth the nodes are listed side by side, in order, each with its `depth`.
    """
    by_id = {node["nodeId"]: node for node in nodes}
    top = next((node for node in nodes if root in (None, node.get("backendDOMNodeId"))), None)
    holder: Node = {"children": [None]} if top is None else {}
    waiting: list[tuple[Node, Node, int, str]] = [(top, holder, 0, "")] if top else []
    while waiting:
        node, parent, depth, said = waiting.pop()
        role, name = node.get("role", {}).get("value", "none"), node.get("name", {}).get("value", "")
        if role == "InlineTextBox":
            continue
        properties = {p["name"]: p["value"].get("value") for p in node.get("properties", [])}
        dull = (
            node["ignored"]
            or (role == "StaticText" and name.strip() in said)
            or (role in _STRUCTURAL and not name and not properties.get("focusable"))
        )
        if not dull or not interesting_only or node is top:
            out = _described(node, role, name, properties)
            parent.setdefault("children", []).append(out)
            if depth >= _DEEPEST:
                out["depth"] = depth
            else:
                parent = out
            depth += 1
        said = said if dull else _said(node, name)
        children = [by_id[id_] for id_ in node.get("childIds", []) if id_ in by_id]
        waiting += [(child, parent, depth, said) for child in reversed(children)]
    tree: Node | None = holder["children"][0]
    return tree


def _said(node: Node, name: str) -> str:
    """What it says of the text within it. A title or a label that happens to have the same words is not."""
    sources = node.get("name", {}).get("sources", [])
    source = next((one["type"] for one in sources if one.get("value", {}).get("value")), None)
    return f"{name if source == 'contents' else ''} {node.get('value', {}).get('value', '')}"


def _described(node: Node, role: str, name: str, properties: Node) -> Node:
    out: Node = {"role": _ROLES.get(role, role), "name": name}
    for key, held in {
        "value": node.get("value", {}).get("value"),
        "description": node.get("description", {}).get("value"),
        **properties,
    }.items():
        held = _TRISTATE.get(held, held) if key != "value" and isinstance(held, str) else held
        if key not in _DULL_PROPERTIES and (held or key in ("checked", "pressed", "expanded")):
            out[key] = held
    return out
