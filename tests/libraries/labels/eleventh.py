from .label import DEAD, ONTO_A_CARD, REFUSED, UNKEPT, Label, at, by

SASH = ".react-split__sash"
SPLITTER = ".split-container > .splitter"
COLUMN_EDGE = at(258, 20, -120)
KNOB = ".van-slider__button"
WIRED = {"selector": ".jtk-endpoint.out", "toSelector": ".jtk-endpoint.in"}
TASK = at(200, 200, 150)
GATEWAY = at(450, 300, 150)
LEVEL = at(423, 40, 150)
BAND = {"from": {"x": 60, "y": 60}, "to": {"x": 300, "y": 200}}

LABELS = [
    Label("split-pane-react?sound", by(150, SASH), 150),
    Label("split-pane-react?narrow", by(150, SASH), 65, "clamped", "maxSize"),
    Label("split-pane-react?restored", by(150, SASH), 0, UNKEPT, "sizes", "sizes={layout}"),
    Label("geoffcox?sound", by(150, SPLITTER), 150),
    Label("geoffcox?roomy", by(150, SPLITTER), 73, "clamped", "minSecondarySize"),
    Label("geoffcox?measured", by(150, SPLITTER), 0, "remounted", "key"),
    Label("semi?sound", by(150, ".grip"), 150),
    Label("semi?retina", at(260, 200, 150), 300, "drift", "ratio"),
    Label("semi?synced", by(150, ".grip"), 150, "handler_error", "sidebarWidth"),
    Label("fluent?sound", by(150), 150),
    Label("fluent?renamed", by(150), 0, DEAD, "dragHandleSelector"),
    # Synthetic input passes through a window drag region, so the dialog moves.
    Label("fluent?chrome", by(150), 150, "app_region", "app-region", "WebkitAppRegion"),
    Label("vxe?sound", COLUMN_EDGE, -120),
    Label("vxe?legible", COLUMN_EDGE, -60, "clamped", "minWidth"),
    Label("vxe?unsorted", COLUMN_EDGE, 0, "covered no_handler", "pointer-events"),
    Label("fluid?sound", ONTO_A_CARD, "plan,ship"),
    Label("fluid?apart", ONTO_A_CARD, "ship", REFUSED, "droppableGroup"),
    Label("fluid?vetted", ONTO_A_CARD, "ship", DEAD, "isDraggable"),
    Label("vant?sound", by(150, KNOB), 150),
    Label("vant?shown", by(150, KNOB), 0, DEAD, "readonly"),
    Label("vant?quiet", by(150, KNOB), 60, "clamped", "Math.min"),
    Label("jsplumb?sound", WIRED, "1 wired"),
    Label("jsplumb?typed", WIRED, "0 wired", REFUSED, "scope"),
    Label("jsplumb?checked", WIRED, "0 wired", REFUSED, "beforeDrop"),
    Label("diagram?sound", TASK, 150),
    Label("diagram?laned", TASK, 0, REFUSED, "canExecute"),
    Label("diagram?loaded", TASK, 0, "covered", "import-veil"),
    Label("vis-network?sound", GATEWAY, 150),
    Label("vis-network?anchored", GATEWAY, 0, f"{DEAD} clamped", "fixed"),
    Label("vis-network?viewer", GATEWAY, 0, DEAD, "dragNodes"),
    Label("lil-gui?sound", LEVEL, 150),
    Label("lil-gui?early", LEVEL, 0, "handler_error", "intensity"),
    Label("lil-gui?baking", LEVEL, 0, f"{DEAD} covered", "disable"),
    Label("selecto?sound", BAND, "dune,reef"),
    Label("selecto?shifted", BAND, "none", DEAD, "dragCondition"),
    Label("selecto?menued", BAND, "none", "covered swallowed", "stopPropagation"),
]
