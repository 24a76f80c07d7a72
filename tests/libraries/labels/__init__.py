"""How each exhibit is dragged, and what is right to say of it. The labels are model-labelled."""

from importlib import import_module

_NAMES = "tuned first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
BATCHES = {name: import_module(f".{name}", __name__).LABELS for name in _NAMES.split()}
LABELS = [label for batch in BATCHES.values() for label in batch]
