"""The variables that an app runs with. On Windows a name has a spelling, but no case."""

import os
import sys
from collections.abc import Mapping

_READ_BY_US = ("ELECTRON_", "NODE_OPTIONS")


def app_environment(given: Mapping[str, str]) -> dict[str, str]:
    """Ours, and what is `given`."""
    if sys.platform != "win32":
        return {**os.environ, **given}
    import nt

    # Python has put the names in capitals. An app that lists its variables expects `Path`.
    spelling = {name.upper(): name for name in nt.environ}
    return without_case({spelling.get(name, name): value for name, value in os.environ.items()}, given)


def without_case(*layers: Mapping[str, str]) -> dict[str, str]:
    """Each name once, with its last value and spelling. Of two spellings, Node would keep the capitals."""
    last = {name.upper(): (name, value) for layer in layers for name, value in layer.items()}
    return {key if key.startswith(_READ_BY_US) else name: value for key, (name, value) in last.items()}
