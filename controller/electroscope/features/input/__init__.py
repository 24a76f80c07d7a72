"""Clicking, typing, scrolling and filling in forms."""

from electroscope.dispatch.tool import Feature
from electroscope.features.input import form_tools, keyboard_tools, pointer, pointer_tools

FEATURE = Feature(
    "Pointer, keyboard and forms", [pointer_tools, keyboard_tools, form_tools], states=[pointer.NativeDrags]
)
