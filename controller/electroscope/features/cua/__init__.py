"""cua-driver's tools, as a layer over the same snapshot, input and effects code as the others."""

from electroscope.dispatch.tool import Feature
from electroscope.features.cua import apps, base, held_boxes, keyboard, pointer, seeing, window_state

FEATURE = Feature(
    "cua-driver's tools",
    [apps, window_state, seeing, pointer, keyboard],
    states=[base.AttachedPid, held_boxes.HeldBoxes],
    tool_set="cua",
)
