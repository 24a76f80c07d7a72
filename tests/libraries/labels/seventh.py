from .label import DEAD, REFUSED, UNKEPT, Label, at, by

NODE = '.vue-flow__node[data-id="load"]'
LINK = {"selector": ".vue-flow__handle.source", "toSelector": ".vue-flow__handle.target"}
GUTTER = ".p-splitter-gutter"
SLIDER = '[role="slider"]'
COLUMN_EDGE = ".slick-header-column:first-child .slick-resizable-handle"
PANEL = ".jsPanel-titlebar"
FILED = {"selector": '[data-rct-item-id="plan"]', "toSelector": '[data-rct-item-id="done"]'}
# Off centre: the library takes a press at the very centre of an item for a screen reader's.
FINISHED = {"from": {"x": 100, "y": 50}, "to": {"x": 450, "y": 200}}
UNDER_SHIP = {"selector": "#plan", "to": {"x": 100, "y": 140}}

LABELS = [
    Label("vue-flow?sound", by(150, NODE), 150),
    Label("vue-flow?grip", by(150, NODE), 0, DEAD, "dragHandle"),
    Label("vue-flow?invalid", LINK, "0 edges", REFUSED, "isValidConnection"),
    Label("vis-timeline?sound", by(150, ".task"), 150),
    Label("vis-timeline?refused", by(150, ".task"), 0, REFUSED, "onMove"),
    Label("vis-timeline?fenced", by(150, ".task"), 72, "clamped", "onMoving"),
    Label("primevue?sound", by(150, GUTTER), 150),
    Label("primevue?narrow", by(150, GUTTER), 63, "clamped", "minSize"),
    Label("primevue?capped", by(150, GUTTER), 52, "clamped", "max-width"),
    Label("mantine?sound", by(150, SLIDER), 150),
    Label("mantine?unwritten", by(150, SLIDER), 0, UNKEPT, "onChange", "const change"),
    Label("mantine?apart", by(110, SLIDER), 58, "clamped", "minRange"),
    Label("mantine?veiled", by(150, SLIDER), 0, "covered", "veil", 'id="veil"'),
    Label("slickgrid?sound", by(150, COLUMN_EDGE), 150),
    Label("slickgrid?wide", by(150, COLUMN_EDGE), 55, "clamped", "maxWidth"),
    Label("slickgrid?throws", by(150, COLUMN_EDGE), 150, "handler_error", "widths"),
    Label("wavesurfer?sound", at(175, 64, 150), 150),
    Label("wavesurfer?pinned", at(175, 64, 150), 0, DEAD, "drag", "drag: false"),
    Label("wavesurfer?long", at(247, 64, 150), 60, "clamped", "maxLength"),
    Label("jspanel?sound", by(150, PANEL), 150),
    Label("jspanel?grip", by(90, PANEL), 0, DEAD, "handles"),
    Label("jspanel?fenced", by(150, PANEL), 70, "clamped", "containment"),
    Label("jspanel?small", by(-120, ".jsPanel-resizeit-e"), -40, "clamped", "minWidth"),
    Label("complex-tree?sound", FILED, "Build,Done,Plan,Ship"),
    Label("complex-tree?refused", FILED, "Plan,Build,Done,Ship", REFUSED, "canDropAt"),
    Label("complex-tree?held", FILED, "Plan,Build,Done,Ship", DEAD, "canDrag", "canDrag={"),
    Label("spectrum?sound", at(253, 150, 150), 150),
    Label("spectrum?narrow", at(253, 150, 150), 64, "clamped", "secondary", "secondary-min"),
    Label("spectrum?off", at(253, 150, 150), 0, DEAD, "resizable", "off:"),
    Label("aria?sound", FINISHED, "Plan,Ship"),
    Label("aria?mistyped", FINISHED, "Ship", REFUSED, "acceptedDragTypes", "app/tasks"),
    Label("aria?throws", FINISHED, "Ship", "handler_error", "getData"),
    Label("he-tree?sound", UNDER_SHIP, "Build,Ship,Plan,Done"),
    Label("he-tree?frozen", UNDER_SHIP, "Plan,Build,Ship,Done", DEAD, "disableDrag"),
]
