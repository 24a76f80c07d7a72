"""cua-driver's tools, as a layer over the same snapshot, input and effects code as the others."""

from electroscope.tools.cua import apps, keyboard, observe, pointer

__all__ = ["apps", "keyboard", "observe", "pointer"]
