from .label import ACROSS, DEAD, REFUSED, UNKEPT, Label, at, by

SEPARATOR = ".q-splitter__separator"
SASH = ".layout-splitter"
EDGE = ".spaces-resize-handle"
DOWN = {"selector": "#home", "toSelector": "#shop"}
TASK = '[data-id="build"] .bar'
WIRE = {"from": {"x": 231, "y": 214}, "to": {"x": 510, "y": 214}}
HEADER_EDGE = '[data-field="customer"] .MuiDataGrid-columnSeparator'
FILED = {"selector": "#memo", "toSelector": "#archive"}
UNFILED = "inbox,memo,quote,archive,lease"

LABELS = [
    Label("quasar?sound", by(150, SEPARATOR), 150),
    Label("quasar?pixels", by(150, SEPARATOR), 55, "clamped", "limits"),
    Label("quasar?mirrored", by(150, SEPARATOR), -150, "inverted", "rtl"),
    Label("column-resizer?sound", by(150), 150),
    Label("column-resizer?roomy", by(150), 72, "clamped", "minSize"),
    Label("column-resizer?throws", by(150), 150, "handler_error", "sidebar"),
    Label("resplit?sound", by(150), 150),
    Label("resplit?narrow", by(-150), -67, "clamped", "minSize"),
    Label("resplit?overlapped", by(150), 0, "covered", "sheet"),
    Label("splitter-layout?sound", by(150, SASH), 150),
    Label("splitter-layout?framed", by(150, SASH), 0, "swallowed", "iframe"),
    Label("splitter-layout?nested", by(150, SASH), 0, "remounted", "Workspace", "const Workspace"),
    Label("splitter-layout?wide", by(150, SASH), 66, "clamped", "primaryMinSize"),
    Label("spaces?sound", by(150, EDGE), 150),
    Label("spaces?pinned", by(150, EDGE), 0, DEAD, "onResizeStart"),
    Label("spaces?capped", by(150, EDGE), 80, "clamped", "maximumSize"),
    Label("dnd-kit-react?sound", ACROSS, "plan,ship"),
    Label("dnd-kit-react?picky", ACROSS, "ship", REFUSED, "accept"),
    Label("dnd-kit-react?viewer", ACROSS, "ship", DEAD, "disabled"),
    Label("beautiful-dnd?sound", ACROSS, "plan,ship"),
    Label("beautiful-dnd?full", ACROSS, "ship", REFUSED, "isDropDisabled"),
    Label("beautiful-dnd?unsaved", ACROSS, "ship", REFUSED, "onDragEnd"),
    Label("nestable?sound", DOWN, "news,shop,home,help"),
    Label("nestable?unconfirmed", DOWN, "home,news,shop,help", REFUSED, "confirmChange"),
    Label("nestable?frozen", DOWN, "home,news,shop,help", DEAD, "disableDrag"),
    Label("gantt?sound", by(180, TASK), 180),
    Label("gantt?fixed", by(180, TASK), 0, DEAD, "readonly_dates"),
    Label("gantt?waiting", by(-225, TASK), -90, "clamped", "dependencies"),
    Label("litegraph?sound", at(170, 185, 150), "at 250, 0 links"),
    Label("litegraph?still", at(170, 185, 150), "at 100, 0 links", DEAD, "allow_dragnodes"),
    Label("litegraph?refused", WIRE, "at 100, 0 links", REFUSED, "onConnectInput"),
    Label("mui-grid?sound", by(150, HEADER_EDGE), 150),
    Label("mui-grid?wide", by(150, HEADER_EDGE), 55, "clamped", "maxWidth"),
    Label("mui-grid?shrunk", by(150, HEADER_EDGE), 37, "drift", "scale"),
    Label("rsuite?sound", at(200, 103, 150), 150),
    Label("rsuite?mutated", at(200, 103, 150), 0, UNKEPT, "onChange", "const change"),
    Label("rsuite?short", at(200, 103, 150), 60, "clamped", "constraint"),
    Label("arco?sound", FILED, "inbox,quote,archive,lease,memo"),
    Label("arco?refused", FILED, UNFILED, REFUSED, "allowDrop"),
    Label("arco?veiled", FILED, UNFILED, "covered", "spinner"),
]
