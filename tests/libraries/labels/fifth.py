from .label import DEAD, FILES, REFUSED, SONGS, UNKEPT, Label, at, by

SASH, VOLUME, TITLE = by(150, ".split-pane-divider"), by(150, ".MuiSlider-thumb"), by(150, ".title-bar")
CROP_CORNER, HEADER_EDGE, SHAPE = by(150, ".ord-se"), at(196, 20, 150), at(200, 160, 150)
FILE = {"selector": '.rc-tree-title:text-is("notes")', "toSelector": '.rc-tree-title:text-is("photos")'}
SONG = {"selector": "#intro", "toSelector": "#chorus"}
MEETING = {"selector": ".fc-event", "toSelector": 'td[data-date="2025-03-13"]'}
WIRE = {"selector": '[port="read-port"]', "toSelector": '[port="write-port"]'}

LABELS = [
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
