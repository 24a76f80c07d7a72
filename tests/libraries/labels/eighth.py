from .label import ACROSS, DEAD, REFUSED, UNKEPT, Label, at, by

THUMB = ".v-slider-thumb__surface"
EVENT = ".rbc-event"
STEP = '[data-cell-id="read"] rect'
PORTS = {"selector": '[port="out"]', "toSelector": '[port="in"]'}
HEADER_EDGE = ".bp5-table-column-headers .bp5-table-resize-handle-target"

LABELS = [
    Label("vuetify?sound", by(150, THUMB), 150),
    Label("vuetify?locked", by(150, THUMB), 0, DEAD, "readonly"),
    Label("vuetify?unwritten", by(150, THUMB), 0, UNKEPT, "modelValue", "@update:modelValue"),
    Label("base-ui?sound", by(150), 150),
    Label("base-ui?apart", by(150), 60, "clamped", "minStepsBetweenValues"),
    Label("base-ui?throws", by(150), 0, "handler_error", "iterable", "const adjust"),
    Label("big-calendar?sound", by(257, EVENT), 257),
    Label("big-calendar?held", by(257, EVENT), 0, DEAD, "draggableAccessor"),
    Label("big-calendar?unsaved", by(257, EVENT), 0, REFUSED, "onEventDrop", "const reschedule"),
    Label("x6?sound", by(150, STEP), 150),
    Label("x6?fenced", by(150, STEP), 60, "clamped", "restrict"),
    Label("x6?invalid", PORTS, "0 edges", REFUSED, "validateConnection"),
    Label("grid-layout-plus?sound", by(222, "#sales"), 222),
    Label("grid-layout-plus?wide", by(222, "#sales .vgl-item__resizer"), 74, "clamped", "maxW"),
    Label("grid-layout-plus?zoomed", by(222, "#sales"), 89, "drift", "scale"),
    Label("vueuse?sound", by(150, "#note"), 150),
    Label("vueuse?exact", by(150, "#note"), 0, DEAD, "exact"),
    Label("vueuse?offset", by(150, "#note"), 330, "drift", "board", "position: relative"),
    Label("smooth-dnd?sound", ACROSS, "Plan,Ship"),
    Label("smooth-dnd?apart", ACROSS, "Ship", REFUSED, "groupName", '"task"'),
    Label("smooth-dnd?grip", ACROSS, "Ship", DEAD, "dragHandleSelector"),
    Label("resizable-layout?sound", by(150), 150),
    Label("resizable-layout?narrow", by(-150), -45, "clamped", "min", "min: 205"),
    Label("resizable-layout?framed", by(150), 0, "swallowed", "iframe"),
    Label("flicking?sound", by(-200), "slide 1"),
    Label("flicking?touch", by(-200), "slide 0", DEAD, "inputType"),
    Label("flicking?stiff", by(-200), "slide 0", "snapped_back", "threshold"),
    Label("ol?sound", at(450, 300, 150), 150),
    Label("ol?fenced", at(250, 450, 200), 60, "clamped", "extent", "extent: ["),
    Label("ol?still", at(250, 450, 200), 0, DEAD, "dragPan"),
    Label("blueprint?sound", by(150, HEADER_EDGE), 150),
    Label("blueprint?wide", by(150, HEADER_EDGE), 65, "clamped", "maxColumnWidth"),
    Label("blueprint?veiled", by(150, HEADER_EDGE), 0, "covered", "toasts"),
    Label("drawflow?sound", by(150, "#node-1"), 150),
    Label("drawflow?locked", by(150, "#node-1"), 0, DEAD, "editor_mode"),
    Label("drawflow?throws", by(150, "#node-1"), 150, "handler_error", "left", "saved[id]"),
]
