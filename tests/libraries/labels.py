"""How each exhibit is dragged, and what is right to say of it. The labels are model-labelled."""

from typing import Any, NamedTuple


class Label(NamedTuple):
    name: str
    """The file in src/, and the exhibit in it."""
    drag: dict[str, Any]
    truth: float | str
    """By how much the page's `truth()` changes, or the text that it then is."""
    verdicts: str = "ok"
    culprit: str = ""
    """A word that the summary must quote. Its line is the last that holds `line`, or else this word."""
    line: str = ""

    @property
    def key(self) -> str:
        return f"{self.name} {self.drag}"


def by(dx: int, selector: str = "#it") -> dict[str, Any]:
    return {"selector": selector, "dx": dx}


def at(x: int, y: int, dx: int) -> dict[str, Any]:
    return {"from": {"x": x, "y": y}, "dx": dx}


ACROSS = {"selector": "#plan", "toSelector": "#done"}
DEAD = "no_handler cancelled"
REFUSED = "drop_rejected snapped_back"
UNKEPT = "no_handler snapped_back"

TUNED = [
    Label("react-dnd?sound", ACROSS, "Plan"),
    Label("react-dnd?accept", ACROSS, "", REFUSED, "accept"),
    Label("react-dnd?refused", ACROSS, "", REFUSED, "canDrop"),
    Label("react-dnd?held", ACROSS, "", DEAD, "canDrag"),
    Label("pangea?sound", ACROSS, "plan,ship"),
    Label("pangea?full", ACROSS, "ship", REFUSED, "isDropDisabled"),
    Label("pangea?frozen", ACROSS, "ship", DEAD, "isDragDisabled"),
    Label("pangea?unsaved", ACROSS, "ship", REFUSED, "onDragEnd", "function move"),
    Label("pangea?throws", ACROSS, "ship", "handler_error", "length"),
    Label("rnd?sound", by(150), 150),
    Label("rnd?max", by(150, ".edge"), 60, "clamped", "maxWidth"),
    Label("rnd?fenced", by(700), 600, "clamped", "bounds", 'bounds="parent"'),
    Label("rnd?controlled", by(150), 0, UNKEPT, "position"),
    Label("rnd?off", by(150), 0, DEAD, "disableDragging"),
    Label("rnd?grid", by(150, ".edge"), 160),
    Label("rnd?min", by(-100, ".edge"), -30, "clamped", "minWidth"),
    Label("rnd?sized", by(150, ".edge"), 0, UNKEPT, "size"),
    Label("rnd?axis", by(150), 0, "no_handler clamped", "axis"),
    Label("rnd?bounds", by(150), 90, "clamped", "bounds"),
    Label("rnd?vetoed", by(150), 0, DEAD, "onStart"),
    Label("radix?sound", by(150), 146),
    Label("radix?controlled", by(150), 0, UNKEPT, "value"),
    Label("radix?off", by(150), 0, DEAD, "disabled"),
    Label("radix?apart", by(120), 55, "clamped", "minStepsBetweenThumbs"),
    Label("interact?sound", by(150), 150),
    Label("interact?fenced", by(150), 50, "clamped", "restrict", "restrictRect"),
    Label("interact?grip", by(150), 0, DEAD, "allowFrom"),
    Label("interact?max", at(227, 55, 150), 60, "clamped", "max"),
    Label("gridstack?sound", by(240, ".grid-stack-item-content"), 225),
    Label("gridstack?max", by(300, ".ui-resizable-se"), 75, "clamped", "maxW"),
    Label("gridstack?pinned", by(240, ".grid-stack-item-content"), 0, DEAD, "noMove"),
    Label("motion?sound", by(150), 150),
    Label("motion?bounds", by(150), 80, "clamped", "dragConstraints", "right: 80"),
    Label("motion?elastic", by(200), 60, "clamped", "dragConstraints", "right: 60"),
    Label("motion?axis", by(150), 0, "no_handler clamped", "drag=", 'drag="y"'),
    Label("motion?home", by(150), 0, "snapped_back", "dragSnapToOrigin"),
    Label("tanstack?sound", by(150, "#name .bar"), 150),
    Label("tanstack?max", by(150, "#name .bar"), 60, "clamped", "maxSize"),
    Label("tanstack?mirrored", by(150, "#name .bar"), -150, "inverted", "columnResizeDirection"),
    Label("tanstack?saved", by(150, "#name .bar"), 0, UNKEPT, "onColumnSizingChange", "useReactTable({"),
    Label("radix?trimmed", by(150), 76, "clamped", "onValueChange", "const keepLength"),
    Label("rnd?gripless", by(150), 0, DEAD, "dragHandleClassName"),
    Label(
        "draggable-plus?passing",
        {"selector": "#plan", "via": [{"x": 130, "y": 120}], "toSelector": "#done"},
        "false",
        REFUSED,
        "onMove",
        "staysAtHome({",
    ),
    Label("tanstack?off", by(150, "#name .bar"), 0, DEAD, "enableResizing"),
]

TAB = {"selector": '.flexlayout__tab_button:has-text("search")', "toSelector": "#editor"}
COLUMN = ".tabulator-col-resize-handle"
ONTO_A_CARD = {"selector": "#plan", "toSelector": "#ship"}

TUNED += [
    Label("neodrag?sound", by(150), 150),
    Label("neodrag?stepped", by(150), 160),
    Label("neodrag?fenced", by(150), 50, "clamped", "bounds"),
    Label("neodrag?upright", by(150), 0, "no_handler clamped", "axis"),
    Label("neodrag?off", by(150), 0, DEAD, "disabled"),
    Label("neodrag?exempt", by(150), 0, DEAD, "cancel"),
    Label("reflex?sound", by(150, ".reflex-splitter"), 150),
    Label("reflex?wide", by(150, ".reflex-splitter"), 72, "clamped", "maxSize"),
    Label("reflex?narrow", by(150, ".reflex-splitter"), 48, "clamped", "minSize"),
    Label("reflex?throws", by(150, ".reflex-splitter"), 150, "handler_error", "size", "onStopResize"),
    Label("flexlayout?sound", by(150, ".flexlayout__splitter"), 150),
    Label("flexlayout?sound", TAB, -1000),
    Label("flexlayout?narrow", by(150, ".flexlayout__splitter"), 66, "clamped", "minWidth"),
    Label("flexlayout?pinned", TAB, 0, DEAD, "enableDrag"),
    Label("flexlayout?closed", TAB, 0, REFUSED, "enableDrop"),
    Label("flexlayout?vetoed", TAB, 0, REFUSED, "onAction"),
    Label("shopify?sound", ONTO_A_CARD, "true"),
    Label("shopify?grip", ONTO_A_CARD, "false", DEAD, "handle"),
    Label("shopify?far", ONTO_A_CARD, "false", DEAD, "distance"),
    Label("shopify?vetoed", ONTO_A_CARD, "false", REFUSED, "sort", "sortable:sort"),
    Label("tabulator?sound", by(150, COLUMN), 150),
    Label("tabulator?wide", by(150, COLUMN), 60, "clamped", "maxWidth"),
    Label("tabulator?narrow", by(-120, COLUMN), -50, "clamped", "minWidth"),
    Label("leaflet?sound", at(200, 200, 150), 150),
    Label("leaflet?sound", by(150, ".thumb"), 150),
    Label("leaflet?locked", at(200, 200, 150), 0, DEAD, "dragging"),
    Label("split-grid?sound", by(150, ".bar"), 150),
    Label("split-grid?narrow", by(150, ".bar"), 75, "clamped", "columnMinSizes"),
    Label("formkit?sound", ACROSS, "true"),
    Label("formkit?typo", ACROSS, "false", REFUSED, "group"),
    Label("formkit?full", ACROSS, "false", REFUSED, "accepts"),
    Label("formkit?grip", ACROSS, "false", DEAD, "dragHandle"),
    Label("range?sound", by(150), 150),
    Label("range?off", by(150), 0, DEAD, "disabled"),
    Label("range?low", by(150), 80, "clamped", "max"),
    Label("range?unsaved", by(150), 0, UNKEPT, "onChange"),
    Label("shoelace?sound", by(150, ".divider"), 150),
    Label("shoelace?off", by(150, ".divider"), 0, DEAD, "disabled"),
    Label("shoelace?wide", by(150, ".divider"), 70, "clamped", "--max"),
    Label("panzoom?sound", by(150), 150),
    Label("panzoom?off", by(150), 0, DEAD, "disablePan"),
    Label("panzoom?upright", by(150), 0, "no_handler clamped", "disableXAxis"),
    Label("movable?sound", ONTO_A_CARD, "false"),
    Label("movable?off", ONTO_A_CARD, "true", DEAD, "disabled"),
    Label("movable?unsaved", ONTO_A_CARD, "true", REFUSED, "onChange"),
]

THUMB, KNOB = ".rc-slider-handle >> nth=0", ".noUi-handle >> nth=0"
HEADER = '.ag-header-cell[col-id="name"]'
ORDER = "plan,build,ship"

FIRST = [
    Label("rc-slider?sound", by(150, THUMB), 150),
    Label("rc-slider?off", by(150, THUMB), 0, DEAD, "disabled"),
    Label("rc-slider?controlled", by(150, THUMB), 0, UNKEPT, "value", "value={20} />"),
    Label("rc-slider?crossing", by(150, THUMB), 80, "clamped", "allowCross"),
    Label("nouislider?sound", by(160, KNOB), 160),
    Label("nouislider?padded", by(150, KNOB), 80, "clamped", "padding"),
    Label("nouislider?apart", by(150, KNOB), 60, "clamped", "margin"),
    Label("nouislider?throws", by(150, KNOB), 150, "handler_error", "trim"),
    Label("dragula?sound", ACROSS, "true"),
    Label("dragula?grip", ACROSS, "false", DEAD, "moves"),
    Label("dragula?full", ACROSS, "false", REFUSED, "accepts"),
    Label("dragula?undone", ACROSS, "false", REFUSED, "drop"),
    Label("muuri?sound", by(200, "#plan"), 200),
    Label("muuri?unsorted", by(200, "#plan"), 0, REFUSED, "dragSort"),
    Label("muuri?vetoed", by(200, "#plan"), 0, DEAD, "dragStartPredicate"),
    Label("muuri?upright", by(200, "#plan"), 0, "no_handler clamped", "dragAxis"),
    Label("gesture?sound", by(150), 150),
    Label("gesture?fenced", by(150), 70, "clamped", "bounds"),
    Label("gesture?off", by(150), 0, DEAD, "enabled"),
    Label("moveable?sound", by(150), 150),
    Label("moveable?fenced", by(150), 80, "clamped", "bounds"),
    Label("moveable?vetoed", by(150), 0, DEAD, "onDragStart"),
    Label("zoom-pan?sound", at(400, 200, -150), -150),
    Label("zoom-pan?off", at(400, 200, -150), 0, DEAD, "disabled"),
    Label("zoom-pan?upright", at(400, 200, -150), 0, "no_handler clamped", "lockAxisX"),
    Label("draggabilly?sound", by(150), 160),
    Label("draggabilly?fenced", by(150), 90, "clamped", "containment"),
    Label("draggabilly?off", by(150), 0, DEAD, "disable"),
    Label("ag-grid?sound", by(150, f"{HEADER} .ag-header-cell-resize"), 150),
    Label("ag-grid?sound", by(250, HEADER), 200),
    Label("ag-grid?wide", by(150, f"{HEADER} .ag-header-cell-resize"), 70, "clamped", "maxWidth"),
    Label("ag-grid?pinned", by(250, HEADER), 0, f"{DEAD} {REFUSED}", "suppressMovable"),
    Label("easy-sort?sound", ONTO_A_CARD, "build,ship,plan"),
    Label("easy-sort?off", ONTO_A_CARD, ORDER, DEAD, "allowDrag"),
    Label("easy-sort?mutated", ONTO_A_CARD, ORDER, REFUSED, "onSortEnd", "mutated"),
]

SWIPE, LOWER = at(350, 150, -280), ".thumb >> nth=0"

SECOND = [
    Label("jquery-ui?sound", ONTO_A_CARD, "true"),
    Label("jquery-ui?unlinked", ONTO_A_CARD, "false", REFUSED, "connectWith"),
    Label("jquery-ui?wide", by(150, ".ui-resizable-e"), 65, "clamped", "maxWidth"),
    Label("jquery-ui?home", by(150, "#plan"), 0, "snapped_back", "revert"),
    Label("jquery-ui?exempt", by(150, "#plan"), 0, DEAD, "cancel"),
    Label("gsap?sound", by(150), 150),
    Label("gsap?fenced", by(150), 85, "clamped", "maxX"),
    Label("gsap?upright", by(150), 0, "no_handler clamped", "type"),
    Label("gsap?heavy", by(150), 75, "drift", "dragResistance"),
    Label("anime?sound", by(150), 150),
    Label("anime?fenced", by(150), 80, "clamped", "container"),
    Label("anime?upright", by(150), 0, "no_handler clamped", "x: false"),
    Label("react-slider?sound", by(150, LOWER), 150),
    Label("react-slider?off", by(150, LOWER), 0, DEAD, "disabled"),
    Label("react-slider?apart", by(150, LOWER), 57, "clamped", "minDistance"),
    Label("plain-draggable?sound", by(150), 150),
    Label("plain-draggable?fenced", by(150), 75, "clamped", "containment"),
    Label("plain-draggable?vetoed", by(150), 0, DEAD, "onDrag"),
    Label("swiper?sound", SWIPE, -400),
    Label("swiper?off", SWIPE, 0, DEAD, "allowTouchMove"),
    Label("swiper?mouseless", SWIPE, 0, DEAD, "simulateTouch"),
]

LOWEST, DIVIDER = "[data-lower]", at(300, 100, 150)

THIRD = [
    Label("splide?sound", SWIPE, -400),
    Label("splide?off", SWIPE, 0, DEAD, "drag: false"),
    Label("splide?exempt", SWIPE, 0, DEAD, "noDrag"),
    Label("keen?sound", SWIPE, -400),
    Label("keen?off", SWIPE, 0, DEAD, "drag: false"),
    Label("keen?backwards", SWIPE, 0, "inverted", "dragSpeed"),
    Label("embla?sound", SWIPE, -400),
    Label("embla?off", SWIPE, 0, DEAD, "watchDrag", "watchDrag: false"),
    Label("embla?vetoed", SWIPE, 0, DEAD, "watchDrag"),
    Label("winbox?sound", by(150, ".wb-drag"), 150),
    Label("winbox?wide", by(150, ".wb-e"), 60, "clamped", "maxwidth"),
    Label("winbox?fenced", by(150, ".wb-drag"), 80, "clamped", "right", "right: 570"),
    Label("range-input?sound", by(150, LOWEST), 150),
    Label("range-input?off", by(150, LOWEST), 0, DEAD, "thumbsDisabled"),
    Label("range-input?throws", by(150, LOWEST), 150, "handler_error", "save"),
    Label("compare?sound", DIVIDER, 150),
    Label("compare?padded", DIVIDER, 80, "clamped", "boundsPadding"),
    Label("compare?upright", DIVIDER, 0, "no_handler clamped", "portrait"),
]

PANES, CORNER, DOT = ".ant-splitter-bar-dragger", ".react-resizable-handle", at(200, 200, 150)
ROWS, CROP, CROP_EDGE = "Plan,Build,Ship", ".cropper-face", ".cropper-point.point-e"
BELOW_SHIP = {"selector": "#plan", "to": {"x": 60, "y": 78}}

FOURTH = [
    Label("antd?sound", by(150, PANES), 150),
    Label("antd?lazy", by(150, PANES), 150),
    Label("antd?wide", by(150, PANES), 60, "clamped", "max"),
    Label("antd?fixed", by(150, PANES), 0, DEAD, "resizable"),
    Label("antd?controlled", by(150, PANES), 0, UNKEPT, "size", "size: 300"),
    Label("antd?slider", by(150, ".ant-slider-handle"), 150),
    Label("antd?marked", by(150, ".ant-slider-handle"), 0, "no_handler clamped", "step"),
    Label("antd?tree", BELOW_SHIP, "Build,Ship,Plan"),
    Label("antd?leaves", BELOW_SHIP, ROWS, REFUSED, "allowDrop"),
    Label("antd?unsaved", BELOW_SHIP, ROWS, REFUSED, "onDrop", "const moveLast"),
    Label("reka?sound", by(150, ".bar"), 150),
    Label("reka?narrow", by(150, ".bar"), 72, "clamped", "min-size"),
    Label("reka?off", by(150, ".bar"), 0, DEAD, "disabled"),
    Label("resizable?sound", by(150, CORNER), 150),
    Label("resizable?wide", by(150, CORNER), 70, "clamped", "maxConstraints"),
    Label("resizable?scaled", by(150, CORNER), 75, "drift", "transformScale"),
    Label("resizable?partial", by(150, CORNER), 0, UNKEPT, "onResize", "const keep"),
    Label("rc-dock?sound", by(150, ".dock-divider"), 150),
    Label("rc-dock?narrow", by(150, ".dock-divider"), 68, "clamped", "minWidth"),
    Label("draggable-plus?sound", ACROSS, "true"),
    Label("draggable-plus?vetoed", ACROSS, "false", REFUSED, "onMove", "hasRoom()"),
    Label("draggable-plus?filtered", ACROSS, "false", DEAD, "filter"),
    Label("d3?sound", by(150), 150),
    Label("d3?filtered", by(150), 0, DEAD, "filter", ".filter("),
    Label("d3?misnamed", by(150), 0, UNKEPT, "drag", "misnamed"),
    Label("d3?fenced", by(150), 80, "clamped", "Math.min"),
    Label("colorful?sound", by(150, ".react-colorful__hue-pointer"), 150),
    Label("colorful?throws", by(150, ".react-colorful__hue-pointer"), 150, "handler_error", "toUpperCase"),
    Label("arborist?sound", ACROSS, "Build,Done,Plan"),
    Label("arborist?controlled", ACROSS, "Plan,Build,Done", REFUSED, "data", "data={FILES}"),
    Label("arborist?closed", ACROSS, "Plan,Build,Done", REFUSED, "disableDrop"),
    Label("cropper?sound", by(150, CROP), 150),
    Label("cropper?still", at(400, 200, 150), 0, DEAD, "cropBoxMovable"),
    Label("cropper?small", by(-150, CROP_EDGE), -70, "clamped", "minCropBoxWidth"),
    Label("cropper?vetoed", by(150, CROP), 0, DEAD, "cropstart"),
    Label("data-grid?sound", at(196, 18, 150), 150),
    Label("data-grid?wide", at(196, 18, 150), 70, "clamped", "maxWidth"),
    Label("cytoscape?sound", DOT, 150),
    Label("cytoscape?locked", DOT, 0, DEAD, "autolock"),
    Label("cytoscape?ungrabbed", DOT, 0, DEAD, "autoungrabify"),
]

SASH, VOLUME, TITLE = by(150, ".split-pane-divider"), by(150, ".MuiSlider-thumb"), by(150, ".title-bar")
CROP_CORNER, HEADER_EDGE, SHAPE = by(150, ".ord-se"), at(196, 20, 150), at(200, 160, 150)
FILE = {"selector": '.rc-tree-title:text-is("notes")', "toSelector": '.rc-tree-title:text-is("photos")'}
SONG = {"selector": "#intro", "toSelector": "#chorus"}
MEETING = {"selector": ".fc-event", "toSelector": 'td[data-date="2025-03-13"]'}
WIRE = {"selector": '[port="read-port"]', "toSelector": '[port="write-port"]'}
FILES, SONGS = "notes,draft,photos,archive", "intro,verse,chorus,outro"

FIFTH = [
    Label("split-pane?sound", SASH, 150),
    Label("split-pane?neighbour", SASH, 69, "clamped", "minSize"),
    Label("split-pane?styled", SASH, 80, "clamped", "max", "maxWidth"),
    Label("split-pane?covered", SASH, 0, "covered", "toasts"),
    Label("rc-tree?sound", FILE, "draft,photos,notes,archive"),
    Label("rc-tree?refused", FILE, FILES, REFUSED, "allowDrop"),
    Label("rc-tree?throws", FILE, FILES, "handler_error", "push"),
    Label("mui?sound", VOLUME, 150),
    Label("mui?capped", VOLUME, 80, "clamped", "Math.min"),
    Label("mui?mutated", VOLUME, 0, f"{UNKEPT} clamped", "onChange", "function update"),
    Label("mui?busy", VOLUME, 0, "covered", "pointer-events", "pointerEvents"),
    Label("mui?kept", VOLUME, 0, "swallowed", "stopPropagation"),
    Label("image-crop?sound", CROP_CORNER, 150),
    Label("image-crop?wide", CROP_CORNER, 56, "clamped", "maxWidth"),
    Label("image-crop?off", by(150, ".ReactCrop__crop-selection"), 0, DEAD, "disabled"),
    Label("element?sound", HEADER_EDGE, 150),
    Label("element?off", HEADER_EDGE, 0, DEAD, "resizable"),
    Label("element?capped", HEADER_EDGE, 70, "clamped snapped_back", "Math.min"),
    Label("vue-panel?sound", TITLE, 150),
    Label("vue-panel?typo", TITLE, 0, DEAD, "dragHandle"),
    Label("vue-panel?zoomed", TITLE, 90, "drift", "scale"),
    Label("vue-panel?vetoed", TITLE, 70, "clamped", "onDrag", "const staysInMargin"),
    Label("slicksort?sound", SONG, "verse,chorus,intro,outro"),
    Label("slicksort?unsaved", SONG, SONGS, REFUSED, "list", 'helper-class="lifted"'),
    Label("slicksort?gripless", SONG, SONGS, DEAD, "useDragHandle", "use-drag-handle"),
    Label("fullcalendar?sound", MEETING, "2025-03-13"),
    Label("fullcalendar?refused", MEETING, "2025-03-10", REFUSED, "eventAllow"),
    Label("fullcalendar?undone", MEETING, "2025-03-10", REFUSED, "eventDrop"),
    Label("fabric?sound", SHAPE, 150),
    Label("fabric?locked", SHAPE, 0, "no_handler clamped", "lockMovementX"),
    Label("fabric?fenced", SHAPE, 80, "clamped", "object:moving"),
    Label("joint?sound", WIRE, "1"),
    Label("joint?refused", WIRE, "0", REFUSED, "validateConnection"),
    Label("joint?fenced", by(150, '[model-id="read"] rect'), 72, "clamped", "restrictTranslate"),
]

SPLIT, SHEET, LASSO = (
    by(150, ".n-split__resize-trigger-wrapper"),
    at(780, 300, 200),
    {"from": {"x": 5, "y": 5}, "to": {"x": 200, "y": 110}},
)

SIXTH = [
    Label("naive?sound", SPLIT, 150),
    Label("naive?wide", SPLIT, 72, "clamped", "max"),
    Label("naive?controlled", SPLIT, 0, UNKEPT, "Update", ':size="0.3"'),
    Label("naive?table", by(150, ".n-data-table-resize-button"), 150),
    Label("easy-crop?sound", at(450, 300, 150), 150),
    Label("easy-crop?fenced", at(450, 300, 150), 70, "clamped", "cropSize"),
    Label("easy-crop?mirrored", at(450, 300, 150), 0, UNKEPT, "onCropChange"),
    Label("html5sortable?sound", ONTO_A_CARD, "true"),
    Label("html5sortable?picky", ONTO_A_CARD, "false", REFUSED, "acceptFrom", "#backlog"),
    Label("html5sortable?full", ONTO_A_CARD, "false", REFUSED, "maxItems"),
    Label("sortable-hoc?sound", ONTO_A_CARD, "build,ship,plan"),
    Label("sortable-hoc?vetoed", ONTO_A_CARD, ORDER, DEAD, "shouldCancelStart"),
    Label("sortable-hoc?gripless", ONTO_A_CARD, ORDER, DEAD, "useDragHandle"),
    Label("ark?sound", by(150, ".bar"), 150),
    Label("ark?wide", by(150, ".bar"), 70, "clamped", "maxSize"),
    Label("ark?controlled", by(150, ".bar"), 0, UNKEPT, "size", " size="),
    Label("vaul?sound", SHEET, "closed"),
    Label("vaul?firm", SHEET, "open", UNKEPT, "dismissible"),
    Label("vaul?gripless", SHEET, "open", DEAD, "handleOnly"),
    Label("viselect?sound", LASSO, "Plan,Build"),
    Label("viselect?vetoed", LASSO, "", DEAD, "beforestart"),
    Label("prime?sound", by(150, ".p-splitter-gutter"), 150),
    Label("prime?narrow", by(150, ".p-splitter-gutter"), 64, "clamped", "minSize"),
    Label("prime?slider", by(150, ".p-slider-handle"), 150),
    Label("prime?throws", by(150, ".p-slider-handle"), 0, "handler_error", "value", "event.target"),
]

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

SEVENTH = [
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
BATCHES = {
    "first": FIRST,
    "second": SECOND,
    "third": THIRD,
    "fourth": FOURTH,
    "fifth": FIFTH,
    "sixth": SIXTH,
    "seventh": SEVENTH,
}
LABELS = [label for batch in (TUNED, *BATCHES.values()) for label in batch]
