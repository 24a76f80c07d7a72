"""The gallery's exhibits: how each is dragged, its verdict, and words that its summary must hold."""

from typing import NamedTuple


class Exhibit(NamedTuple):
    name: str
    verdict: str
    arguments: dict
    words: tuple[str, ...]


def at(x, y=250):
    return {"from": {"x": x, "y": y}}


def exhibit(name, verdict, *words, **arguments):
    start = {} if "from" in arguments else {"selector": ".handle"}
    end = {} if {"dy", "toSelector"} & arguments.keys() else {"dx": 150}
    return Exhibit(name, verdict, start | end | arguments, words)


SEPARATOR = {"selector": "#separator"}
SASH = {"selector": "[data-testid=sash]"}
DOWN_THE_LIST = {"selector": "#oak", "toSelector": "#ash"}
INTO_THE_ZONE = {"selector": "#oak", "toSelector": ".zone"}

EXHIBITS = [
    exhibit("plain/mouse", "ok", "150 px"),
    exhibit("plain/mouse", "ok", "60 px", dx=-60, dy=35, **at(220)),
    exhibit("plain/captured", "ok"),
    exhibit("plain/rows", "ok", dy=120),
    exhibit("plain/rtl", "ok", dx=-150),
    exhibit("plain/hairline", "ok"),
    exhibit("plain/wide-hit", "ok", **at(222)),
    exhibit("plain/edge-at-pointer", "ok"),
    exhibit("plain/eased", "ok", "for 150 px"),
    exhibit("plain/throttled", "ok"),
    exhibit("plain/per-frame", "ok"),
    exhibit("plain/grid", "ok", "steps of 40 px"),
    exhibit("plain/grid", "ok", "steps of 40 px", dx=135),
    exhibit("plain/threshold", "ok"),
    exhibit("plain/collapsing", "ok", dx=-130),
    exhibit("plain/ghost", "ok", "released"),
    exhibit("plain/captured-by-frame", "ok"),
    exhibit("plain/exempt-from-region", "ok"),
    exhibit("plain/noisy-page", "ok"),
    exhibit("plain/card", "ok", selector=".card", dx=200, dy=90),
    exhibit("plain/html5", "ok", "position 1 to 3", **DOWN_THE_LIST),
    exhibit("plain/html5", "ok", "div.zone", **INTO_THE_ZONE),
    exhibit("plain/range", "ok", "value"),
    exhibit("react/effect", "ok"),
    exhibit("react/captured", "ok"),
    exhibit("react/incremental", "ok", "for 150 px"),
    exhibit("react/keyed-but-working", "ok", "replaced"),
    exhibit("library/panels", "ok", **SEPARATOR),
    exhibit("library/panels", "ok", "#separator", **at(214)),
    exhibit("library/panels-rows", "ok", dy=100, **SEPARATOR),
    exhibit("library/panels-collapsible", "ok", dx=-170, **SEPARATOR),
    exhibit("library/allotment", "ok", **SASH),
    exhibit("library/allotment-rows", "ok", dy=-100, **SASH),
    exhibit("library/split-js", "ok", selector=".gutter"),
    exhibit("library/split-js", "ok", selector=".gutter", dx=-85),
    exhibit("library/dnd-kit", "ok", "position 1 to 3", **DOWN_THE_LIST),
    exhibit("library/dnd-kit-distance", "ok", "position 1 to 3", **DOWN_THE_LIST),
    exhibit("library/dnd-kit-delay", "ok", "position 1 to 3", **DOWN_THE_LIST),
    exhibit("library/dnd-kit-overlay", "ok", "position 1 to 3", **DOWN_THE_LIST),
    exhibit(
        "react/max-width", "clamped", "46 of 150", "`max-width: 263px` (", "gallery.css:", "went on to 367"
    ),
    exhibit("plain/max-width", "clamped", "aside.sidebar", "max-width: 263px", dx=50),
    exhibit("plain/max-width", "clamped", "max-width: 263px", steps=1),
    exhibit("plain/max-width", "clamped", "max-width: 263px", via=[{"x": 500, "y": 250}], dx=100),
    exhibit("plain/neighbour-min-width", "clamped", "main.content", "min-width: 600px"),
    exhibit("plain/neighbour-content", "clamped", "main.content", "min-width: auto"),
    exhibit("plain/fixed-basis", "clamped", "aside.sidebar", "`flex: 0 0 217px` (gallery.css:"),
    exhibit("plain/important-width", "clamped", "`width: 217px !important` (gallery.css:"),
    exhibit("plain/max-height", "clamped", "max-height: 50%", "250 px", dy=120),
    exhibit("plain/css-clamp", "clamped", "clamp(100px, var(--size), 280px)"),
    exhibit("plain/grid-track", "clamped", "grid-template-columns"),
    exhibit("plain/script-limit", "clamped", "300 px"),
    exhibit("plain/script-limit", "clamped", "150 px", dx=-120),
    exhibit("plain/script-limit-eased", "clamped", "300 px"),
    exhibit("plain/ignores-beyond", "clamped", "298 px"),
    exhibit("plain/at-limit", "clamped", "Did not move", "217 px"),
    exhibit("plain/limit-by-frame", "clamped", "250 px"),
    exhibit("react/max-prop", "clamped", "`Workspace`'s prop `maxWidth=300`"),
    exhibit("react/limit-prop", "clamped", "`Incremental`'s prop `limit=320`"),
    exhibit("react/max-in-code", "clamped", "`Captured`", "320"),
    exhibit("react/at-limit", "clamped", "217"),
    exhibit("library/panels-max", "clamped", "maxSize=300", **SEPARATOR),
    exhibit("library/panels-max-percent", "clamped", "maxSize=30%", **SEPARATOR),
    exhibit("library/panels-at-limit", "clamped", "maxSize=217", **at(214)),
    exhibit("library/allotment-max", "clamped", "maxSize=300", **SASH),
    exhibit("library/split-js", "clamped", "120 px", selector=".gutter", dx=-170),
    exhibit("plain/mouse", "missed", "div.handle", "(220, 250)", **at(232)),
    exhibit("plain/hairline", "missed", "div.handle", **at(215)),
    exhibit("library/panels", "missed", "#separator", **at(240)),
    exhibit("react/effect", "missed", "outside the window", **at(1200)),
    exhibit("plain/mouse", "missed", "`div.handle` is at", detectSelector=".sidebar", **at(1200)),
    exhibit("plain/pseudo-veil", "covered", "div.workspace.glazed", "`::before`"),
    exhibit("plain/veiled", "covered", "div.veil", "z-index: 5"),
    exhibit("react/veiled", "covered", "div.veil", "div.handle", **at(220)),
    exhibit("plain/inert", "covered", "pointer-events: none"),
    exhibit("plain/inert", "covered", "pointer-events: none", **at(220)),
    exhibit("plain/stopped-by-parent", "covered", "`div.workspace` took"),
    exhibit("plain/stopped-by-child", "covered", "`div.knob` took"),
    exhibit("plain/unwired", "no_handler", "div.handle"),
    exhibit("react/unwired", "no_handler", "div.handle"),
    exhibit("react/effect", "no_handler", "main.content", **at(600)),
    exhibit("plain/frame", "swallowed", "iframe.content"),
    exhibit("plain/webview", "swallowed", "webview.content"),
    exhibit("plain/moves-on-handle", "lost_pointer", "div.handle"),
    exhibit("plain/moves-on-sidebar", "lost_pointer", "aside.sidebar"),
    exhibit("plain/ends-on-leave", "lost_pointer", "mouseleave"),
    exhibit("react/uncaptured", "lost_pointer", "onPointerMove"),
    exhibit("plain/selected-text", "cancelled", "selected text"),
    exhibit("plain/image-grip", "cancelled", "img.grip"),
    exhibit("plain/draggable-handle", "cancelled", "`draggable`"),
    exhibit("plain/replaced", "remounted", "div.handle"),
    exhibit("react/keyed", "remounted", "`Captured`"),
    exhibit("plain/never-released", "stuck"),
    exhibit("plain/captured-never-released", "stuck"),
    exhibit("plain/release-on-handle", "stuck", "main.content"),
    exhibit("react/never-released", "stuck"),
    exhibit("react/rebound", "stuck", "`Rebound`", "added to `document` was never removed"),
    exhibit("plain/reset", "snapped_back"),
    exhibit("plain/reset-later", "snapped_back"),
    exhibit("plain/reset-after-request", "snapped_back"),
    exhibit("plain/ghost-not-kept", "snapped_back", "div.ghost"),
    exhibit("react/not-committed", "snapped_back", "`Captured`"),
    exhibit("library/dnd-kit-not-saved", "snapped_back", **DOWN_THE_LIST),
    exhibit("library/dnd-kit-overlay-not-saved", "snapped_back", **DOWN_THE_LIST),
    exhibit("plain/wrong-sign", "inverted"),
    exhibit("plain/rtl-ignored", "inverted", "right-to-left"),
    exhibit("react/wrong-sign", "inverted", dx=-100),
    exhibit("plain/doubled", "drift", "2 px for each"),
    exhibit("plain/halved", "drift", "0.5 px for each"),
    exhibit("plain/compounding", "drift", "added again", dx=60),
    exhibit("plain/jumping", "drift", "jumped 48 px"),
    exhibit("plain/scaled-container", "drift", "scaled by 1.5"),
    exhibit("plain/squeezed", "drift", "`flex: 0 1 auto` (gallery.css:"),
    exhibit("plain/card-jumps", "drift", "jumped 80 px", selector=".card"),
    exhibit("react/stale", "drift", "stale"),
    exhibit("plain/throws-on-move", "handler_error", "layout is not ready", "plain.js:"),
    exhibit("plain/throws-in-frame", "handler_error", "scheduled"),
    exhibit("plain/throws-on-drop", "handler_error", "`drop`", **INTO_THE_ZONE),
    exhibit("react/throws", "handler_error", "TypeError", "hooks.jsx:"),
    exhibit("plain/in-region", "app_region", "div.handle", "gallery.css:"),
    exhibit("plain/under-titlebar", "app_region", "div.titlebar"),
    exhibit("plain/no-dragover", "drop_rejected", "div.zone", **INTO_THE_ZONE),
    exhibit("plain/dragover-not-prevented", "drop_rejected", "does not call", **INTO_THE_ZONE),
    exhibit("plain/wrong-drop-effect", "drop_rejected", "dropEffect", **INTO_THE_ZONE),
    exhibit("plain/canvas", "unknown", selector="canvas", dx=60),
    exhibit("plain/webview", "unknown", "pass its windowId", **at(600)),
    exhibit("plain/mouse-suppressed", "unknown", "keeps `mousedown` from firing"),
    exhibit("plain/gives-up", "unknown", "removed its `mousemove` listener"),
    exhibit("plain/mouse", "unknown", "moves along x", dy=80),
]
