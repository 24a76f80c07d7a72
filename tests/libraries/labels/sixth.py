from .label import DEAD, ONTO_A_CARD, ORDER, REFUSED, UNKEPT, Label, at, by

SPLIT, SHEET, LASSO = (
    by(150, ".n-split__resize-trigger-wrapper"),
    at(780, 300, 200),
    {"from": {"x": 5, "y": 5}, "to": {"x": 200, "y": 110}},
)

LABELS = [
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
