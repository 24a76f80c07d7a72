"""What was done to the app, as a pytest file."""

import re
from pathlib import Path
from typing import Any

from electroscope.app.app import App
from electroscope.core.door import Door, is_secret_variable
from electroscope.core.masking import MASK, mask_value
from electroscope.core.pythonic import literal
from electroscope.features.export.transcript import Step, Transcript

_WIDTH = 100
_OF_THIS_RUN = ("user_data_dir", "screenshots_dir")


class _Literals:
    """Spells values. With a door, a secret is read from the environment instead."""

    def __init__(self, door: Door | None) -> None:
        self._door = door
        self.variables: dict[str, str] = {}
        """The value of each."""

    def secret(self, value: str, variable: str = "") -> str:
        if not self._door:
            return literal(value)
        earlier = (name for name, other in self.variables.items() if other == value)
        variable = variable or next(earlier, f"ELECTROSCOPE_SECRET_{len(self.variables) + 1}")
        self.variables[variable] = value
        return f"os.environ[{literal(variable)}]"

    def of(self, value: Any, masked: Any = None) -> str:
        """`masked` is the same value with its secrets hidden."""
        if masked is None:
            masked = self._door.value(value) if self._door else value
        if isinstance(value, list):
            return f"[{', '.join(map(self.of, value, masked))}]"
        if isinstance(value, dict):
            pairs = (f"{literal(key)}: {self.of(item, masked[key])}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if not (isinstance(value, str) and self._door and masked != value):
            return literal(value)
        kept = masked.split(MASK)
        if not (hidden := re.fullmatch("(.*?)".join(map(re.escape, kept)), value, re.DOTALL)):
            return self.secret(value)
        parts = [literal(kept[0])]
        for secret, text in zip(hidden.groups(), kept[1:], strict=True):
            parts += [self.secret(secret), literal(text)]
        return " + ".join(part for part in parts if part != literal(""))


def render_pytest(app: App, door: Door | None) -> tuple[str, list[str]]:
    """A test that starts the app afresh, repeats each call that succeeded, and expects what was read.
    Also returns the environment variables that it needs."""
    literals = _Literals(door)
    transcript = app.state(Transcript)
    steps = _settled(transcript.steps)
    body = [_start(app.start_args, literals)]
    awaited: set[int] = set()
    for step in steps:
        # The session had pauses in which a window could open, and the test has none.
        if step.window_id and step.window_id not in awaited and step.replay != "comment":
            awaited.add(step.window_id)
            body.append(f"app.wait_for_window({step.window_id})")
        if step.replay == "restart":
            awaited.clear()
        body.append(_statement(step, literals, last=step is steps[-1]))
    if transcript.lost:
        body.append(f"# The recording was full here; {transcript.lost} more calls followed.")
    imports = [
        *(["import os"] if literals.variables else []),
        *(["from electroscope import expect"] if any(step.check for step in steps) else []),
        'pytest_plugins = ["electroscope.pytest_plugin"]',
    ]
    head = "\n\n".join(['"""Recorded by Electroscope."""', *imports])
    lines = "\n".join(body).replace("\n", "\n    ")
    return f"{head}\n\n\ndef test_recorded(electron):\n    {lines}\n", list(literals.variables)


def _settled(steps: list[Step]) -> list[Step]:
    """Of one read made again and again with only waits between, the last: the others saw work under way."""
    kept: list[Step] = []
    seen: set[str] = set()
    for step in reversed(steps):
        if step.check:
            if (read := repr((step.tool, step.arguments))) in seen:
                continue
            seen.add(read)
        elif step.replay != "wait":
            seen.clear()
        kept.append(step)
    return kept[::-1]


def _start(given: dict[str, Any], literals: _Literals) -> str:
    arguments = {re.sub("[A-Z]", lambda m: f"_{m[0].lower()}", key): value for key, value in given.items()}
    # The test may run from any folder.
    base = Path(arguments.get("cwd") or "").absolute()
    for name in ("main", "executable_path"):
        if arguments.get(name) and (base / arguments[name]).exists():
            arguments[name] = str(base / arguments[name])
    if "cwd" in arguments or "command" in arguments:
        arguments["cwd"] = str(base)
    kept = {name: value for name, value in arguments.items() if name not in (*_OF_THIS_RUN, "env")}
    sources = {name: literals.of(value) for name, value in kept.items()}
    if env := given.get("env"):
        secret = {
            name
            for name, value in env.items()
            if is_secret_variable(name) or mask_value(value, name) != value
        }
        pairs = (
            f"{literal(k)}: {literals.secret(v, k) if k in secret else literals.of(v)}"
            for k, v in env.items()
        )
        sources["env"] = f"{{{', '.join(pairs)}}}"
    return _call(f"app = electron.{'attach' if 'cdp_url' in arguments else 'launch'}", sources)


def _statement(step: Step, literals: _Literals, *, last: bool) -> str:
    if step.replay == "comment":
        return f"# Left out: {step.tool}, whose ids last for one run."
    if "ref" in step.arguments or "to_ref" in step.arguments:
        return f"# Left out: {step.tool}, whose element had no selector."
    call = _call(
        f"app.{step.tool}",
        {
            name: (literals.secret if name in step.secrets else literals.of)(value)
            for name, value in step.arguments.items()
        },
    )
    if step.check:
        return f"expect(lambda: {call}.{step.check[0]}, {literals.of(step.check[1])})"
    # No read follows the last step to show that it worked.
    return f"assert {call}.effects.changed" if last and step.changed else call


def _call(callee: str, sources: dict[str, str]) -> str:
    arguments = [f"{name}={source}" for name, source in sources.items()]
    line = f"{callee}({', '.join(arguments)})"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"{callee}(", *(f"    {argument}," for argument in arguments), ")"])
