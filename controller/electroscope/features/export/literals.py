"""Spells values for a test that runs on another machine."""

import contextlib
import os
import re
from pathlib import Path
from typing import Any

from electroscope.core.door import Door
from electroscope.core.masking import MASK
from electroscope.core.pythonic import literal
from electroscope.features.export.lasting import Anything

_FLAG = re.compile(r"(--?[\w-]+=)?(.*)", re.DOTALL)


class Literals:
    """With a door, a secret is read from the environment. A path counts from `home`, the test's project,
    if it lies in that or in the app's."""

    def __init__(self, door: Door | None, home: Path, project: Path) -> None:
        self._door = door
        self._home, self._project = home, project
        self.variables: dict[str, str] = {}
        """The value of each."""
        self.uses_any = False

    def secret(self, value: str, variable: str = "") -> str:
        if not self._door:
            return literal(value)
        earlier = (name for name, other in self.variables.items() if other == value)
        variable = variable or next(earlier, f"ELECTROSCOPE_SECRET_{len(self.variables) + 1}")
        self.variables[variable] = value
        return f"os.environ[{literal(variable)}]"

    def of(self, value: Any, masked: Any = None) -> str:
        """`masked` is the same value with its secrets hidden."""
        if value is Anything:
            self.uses_any = True
            return "ANY"
        if masked is None:
            masked = self._door.value(value) if self._door else value
        if isinstance(value, list):
            return f"[{', '.join(map(self.of, value, masked))}]"
        if isinstance(value, dict):
            pairs = (f"{literal(key)}: {self.of(item, masked[key])}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if not isinstance(value, str):
            return literal(value)
        if masked == value:
            return self._path(value) or literal(value)
        kept = masked.split(MASK)
        if not (hidden := re.fullmatch("(.*?)".join(map(re.escape, kept)), value, re.DOTALL)):
            return self.secret(value)
        parts = [literal(kept[0])]
        for secret, text in zip(hidden.groups(), kept[1:], strict=True):
            parts += [self.secret(secret), literal(text)]
        return " + ".join(part for part in parts if part != literal(""))

    def _path(self, text: str) -> str | None:
        flag, rest = _FLAG.findall(text)[0]
        if not (Path(rest).is_absolute() and rest.isprintable()):
            return None
        # On another drive, or too long to be a path.
        with contextlib.suppress(ValueError, OSError):
            path = Path(rest).parent.resolve() / Path(rest).name
            inside = any(
                path.is_relative_to(one) and one.parent != one for one in (self._home, self._project)
            )
            shared = Path(os.path.commonpath([path, self._home]))
            if inside and shared.parent != shared:
                source = f"electron.path({literal(Path(os.path.relpath(path, self._home)).as_posix())})"
                return f"{literal(flag)} + {source}" if flag else source
        return None
