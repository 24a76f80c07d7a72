"""cua-driver's tools, as a layer over the same snapshot, input and effects code as the others."""

from electroscope.dispatch.tool import Feature
from electroscope.features.cua import apps, base, keyboard, pointer, seeing

FEATURE = Feature(
    "cua-driver's tools", [apps, seeing, pointer, keyboard], states=[base.AttachedPid], tool_set="cua"
)
