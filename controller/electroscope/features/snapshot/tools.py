"""Seeing the page as text."""

from typing import Any

from electroscope.app.call import Call
from electroscope.app.circumstances import still_loading
from electroscope.app.protocol import PageClosed, keep
from electroscope.app.state import FeatureState
from electroscope.core.cap import REPLY_BYTES
from electroscope.core.errors import bad_argument
from electroscope.core.model import Model
from electroscope.dispatch.arguments import ElementArgs, Milliseconds, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.electron.scripts import AGENT
from electroscope.features.snapshot.accessibility import accessibility_tree
from electroscope.features.snapshot.outline import take_outline
from electroscope.features.snapshot.rows import Row, difference, narrow, render, without_deep_wrappers


class SnapshotArgs(ElementArgs):
    query: str | None = None
    """Keep lines that contain this, and their ancestors."""
    diff: bool = False
    """Only what changed since the last snapshot."""
    timeout_ms: Milliseconds = 20_000


class Snapshot(Model):
    ref_count: int
    window_id: int
    snapshot: str
    hint: str | None = None


class AccessibilityArgs(WindowArgs):
    interesting_only: bool = True
    root: str | None = None
    """A selector."""
    timeout_ms: Milliseconds = 20_000


class AccessibilitySnapshot(Model):
    snapshot: dict[str, Any] | None


class LastSnapshots(FeatureState):
    def __init__(self, app: Any) -> None:
        super().__init__(app)
        self.by_window: dict[int, tuple[object, list[Row]]] = {}
        self.app.intake.on(PageClosed, lambda event: self.forget(event["windowId"]))

    def forget(self, window_id: int) -> None:
        self.by_window.pop(window_id, None)


@tool(core=True, read_only=True, masks="addresses")
async def snapshot(call: Call, args: SnapshotArgs) -> Snapshot:
    """The page as lines like `[7] button "Save"`, through iframes and shadow roots. Pass the number as `ref`
    to any element tool: it names that element for as long as it lives."""
    root = await call.optional_element()
    window = await call.window()
    rows = without_deep_wrappers(await take_outline(call.app, window, root))
    last, scope = call.app.state(LastSnapshots).by_window, (args.selector, args.ref)
    before = last.get(window.id)
    last[window.id] = (scope, rows)
    shown = narrow(rows, args.query) if args.query else rows
    hint = (
        None
        if shown
        else f"Nothing contains the query, of {len(rows)} lines."
        if rows
        else still_loading(window)
        or f"The page at {window.url[:200]} shows nothing. If it failed to load, timeline says why."
    )
    if args.diff and before and before[0] == scope:
        lines, inert = difference(narrow(before[1], args.query) if args.query else before[1], shown)
        hint = None if lines else "Nothing changed since the last snapshot."
        if inert:
            hint = f"{abs(inert)} other elements are {'now' if inert > 0 else 'no longer'} inert."
        return Snapshot(snapshot="\n".join(lines), ref_count=len(lines), window_id=window.id, hint=hint)
    if args.diff:
        hint = "There was no earlier snapshot of this scope to compare with, so this is all of it."
    text = render(shown)
    if len(text) > REPLY_BYTES:
        hint = "The page is long: narrow it with query or selector."
        if modal := next((row for row in reversed(shown) if "modal" in row.states), None):
            hint += f" A modal dialog is open: pass ref: {modal.ref}."
    return Snapshot(snapshot=text, ref_count=len(shown), window_id=window.id, hint=hint)


@tool(read_only=True, masks="addresses")
async def accessibility_snapshot(call: Call, args: AccessibilityArgs) -> AccessibilitySnapshot:
    """Chromium's accessibility tree as JSON, for audits. To act on the page, use snapshot."""
    window = await call.window()
    root = None
    if args.root:
        await (await call.element(args.root)).run(keep())
        kept = (await window.cdp("Runtime.evaluate", {"expression": f"{AGENT}.selectors.kept()[0]"}))[
            "result"
        ]
        if "objectId" not in kept:
            raise bad_argument(
                "root lies in an iframe.", "Give an element of the top frame, or use snapshot."
            )
        root = (await window.cdp("DOM.describeNode", {"objectId": kept["objectId"]}))["node"]["backendNodeId"]
        await window.cdp("Runtime.releaseObject", {"objectId": kept["objectId"]})
    nodes = (await window.cdp("Accessibility.getFullAXTree"))["nodes"]
    return AccessibilitySnapshot(
        snapshot=accessibility_tree(nodes, root, interesting_only=args.interesting_only)
    )
