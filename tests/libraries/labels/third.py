from .label import DEAD, SWIPE, Label, at, by

LOWEST, DIVIDER = "[data-lower]", at(300, 100, 150)

LABELS = [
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
