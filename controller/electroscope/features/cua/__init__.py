"""cua-driver's tools, as a layer over the same snapshot, input and effects code as the others."""

from electroscope.features.cua import apps, keyboard, pointer, seeing

__all__ = ["apps", "keyboard", "pointer", "seeing"]
