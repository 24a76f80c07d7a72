from .label import ACROSS, DEAD, REFUSED, Label, at, by

WINDOW_END = at(340, 520, -120)
TRAVELLER = by(150, ".recharts-brush-traveller >> nth=0")
SPAN = at(200, 200, 200)
COLUMN_EDGE = at(198, 12, 150)
FILED = {"selector": "#notes", "toSelector": "#archive"}
SWAP = {"selector": "#clock", "toSelector": "#stocks"}
KNOB = by(150, ".slider-handle >> nth=0")
STEP = at(130, 115, 150)
EXPOSURE = at(234, 14, 150)
SLANTED = {"from": {"x": 234, "y": 14}, "to": {"x": 384, "y": 240}}
GUTTER = by(150, ".gutter")
STICKER = at(160, 140, 150)

LABELS = [
    Label("vuedraggable?sound", ACROSS, "plan,ship"),
    Label("vuedraggable?owned", ACROSS, "ship", REFUSED, "move", ':move="mayMove"'),
    Label("vuedraggable?stored", ACROSS, "ship", REFUSED, "model", ":model-value"),
    Label("echarts?sound", WINDOW_END, -120),
    Label("echarts?detailed", WINDOW_END, -48, "clamped", "minSpan"),
    Label("echarts?live", WINDOW_END, 0, "covered", "chart-footer"),
    Label("recharts?sound", TRAVELLER, 150),
    Label("recharts?report", TRAVELLER, 0, "remounted", "Chart", "const Chart"),
    Label("recharts?preview", TRAVELLER, 90, "drift", "scale"),
    Label("uplot?sound", SPAN, "zoomed"),
    Label("uplot?steady", SPAN, "whole", DEAD, "drag"),
    Label("uplot?session", SPAN, "whole", REFUSED, "range"),
    Label("handsontable?sound", COLUMN_EDGE, 150),
    Label("handsontable?printable", COLUMN_EDGE, 60, "clamped", "modifyColWidth"),
    Label("handsontable?personal", COLUMN_EDGE, 150, "handler_error", "columnWidths"),
    Label("headless-tree?sound", FILED, "notes"),
    Label("headless-tree?shared", FILED, "", REFUSED, "canDrop"),
    Label("headless-tree?tidy", FILED, "", "cancelled", "preventDefault"),
    Label("swapy?sound", SWAP, "stocks,mail,clock"),
    Label("swapy?quiet", SWAP, "clock,mail,stocks", DEAD, "data-swapy-no-drag"),
    Label("swapy?pinned", SWAP, "clock,mail,stocks", REFUSED, "onBeforeSwap"),
    Label("vueform?sound", KNOB, 150),
    Label("vueform?paired", KNOB, 0, DEAD, "disabled"),
    Label("vueform?band", KNOB, 50, "clamped", "margin", "margin: 30"),
    Label("maxgraph?sound", STEP, 150),
    Label("maxgraph?template", STEP, 0, DEAD, "movable"),
    Label("maxgraph?inspected", STEP, 0, "stuck", "stopPropagation"),
    Label("tweakpane?sound", EXPOSURE, 150),
    Label("tweakpane?camera", EXPOSURE, 50, "clamped", "Math.min"),
    Label("tweakpane?docked", SLANTED, 0, "swallowed", "viewport"),
    Label("react-split?sound", GUTTER, 150),
    Label("react-split?prose", GUTTER, 55, "clamped", "max-width", "maxWidth"),
    Label("react-split?arabic", GUTTER, -150, "inverted", "rtl"),
    Label("react-konva?sound", STICKER, 150),
    Label("react-konva?paged", STICKER, 60, "clamped", "dragBoundFunc"),
    Label("react-konva?tinted", STICKER, 0, f"covered {DEAD}", "night-tint"),
]
