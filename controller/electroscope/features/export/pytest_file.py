"""What was done to the app, as a pytest file."""

import re
from pathlib import Path
from typing import Any

from electroscope.app.app import App
from electroscope.core.masking import is_secret
from electroscope.core.pythonic import literal
from electroscope.features.export.transcript import Step, Transcript

_WIDTH = 100
_OF_THIS_RUN = ("user_data_dir", "screenshots_dir")


def render_pytest(app: App) -> str:
    """A test that starts the app afresh, repeats each call that succeeded, and expects what was read."""
    transcript = app.state(Transcript)
    steps = _settled(transcript.steps)
    body = [_start(app.start_args)]
    awaited: set[int] = set()
    for step in steps:
        # The session had pauses in which a window could open, and the test has none.
        if step.window_id and step.window_id not in awaited and step.replay != "comment":
            awaited.add(step.window_id)
            body.append(f"app.wait_for_window({step.window_id})")
        if step.replay == "restart":
            awaited.clear()
        body.append(_statement(step, last=step is steps[-1]))
    if transcript.lost:
        body.append(f"# The recording was full here; {transcript.lost} more calls followed.")
    imports = [
        *(["import os"] if _secrets(app.start_args) else []),
        *(["from electroscope import expect"] if any(step.check for step in steps) else []),
        'pytest_plugins = ["electroscope.pytest_plugin"]',
    ]
    head = "\n\n".join(['"""Recorded by Electroscope."""', *imports])
    lines = "\n".join(body).replace("\n", "\n    ")
    return f"{head}\n\n\ndef test_recorded(electron):\n    {lines}\n"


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


def _secrets(given: dict[str, Any]) -> list[str]:
    return [name for name in given.get("env") or {} if is_secret(name) or name.upper().endswith("_KEY")]


def _start(given: dict[str, Any]) -> str:
    arguments = {re.sub("[A-Z]", lambda m: f"_{m[0].lower()}", key): value for key, value in given.items()}
    # The test may run from any folder.
    base = Path(arguments.get("cwd") or "").absolute()
    for name in ("main", "executable_path"):
        if arguments.get(name) and (base / arguments[name]).exists():
            arguments[name] = str(base / arguments[name])
    if "cwd" in arguments or "command" in arguments:
        arguments["cwd"] = str(base)
    sources = {name: literal(value) for name, value in arguments.items() if name not in _OF_THIS_RUN}
    if secrets := _secrets(given):
        pairs = (
            f"{literal(name)}: {f'os.environ[{literal(name)}]' if name in secrets else literal(value)}"
            for name, value in given["env"].items()
        )
        sources["env"] = f"{{{', '.join(pairs)}}}"
    return _call(f"app = electron.{'attach' if 'cdp_url' in arguments else 'launch'}", sources)


def _statement(step: Step, *, last: bool) -> str:
    if step.replay == "comment":
        return f"# Left out: {step.tool}, whose ids last for one run."
    if "ref" in step.arguments or "to_ref" in step.arguments:
        return f"# Left out: {step.tool}, whose element had no selector."
    call = _call(f"app.{step.tool}", {name: literal(value) for name, value in step.arguments.items()})
    if step.check:
        return f"expect(lambda: {call}.{step.check[0]}, {literal(step.check[1])})"
    # No read follows the last step to show that it worked.
    return f"assert {call}.effects.changed" if last and step.changed else call


def _call(callee: str, sources: dict[str, str]) -> str:
    arguments = [f"{name}={source}" for name, source in sources.items()]
    line = f"{callee}({', '.join(arguments)})"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"{callee}(", *(f"    {argument}," for argument in arguments), ")"])
