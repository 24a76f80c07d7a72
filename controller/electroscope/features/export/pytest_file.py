"""What was done to the app, as a pytest file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from electroscope.app.app import App
from electroscope.app.workspace import project_root
from electroscope.core.door import Door, is_secret_variable
from electroscope.core.masking import mask_value
from electroscope.core.pythonic import literal
from electroscope.core.records import IpcRecord, Record, RequestRecord, WindowRecord
from electroscope.features.export.lasting import Anything, lasting, lasting_path
from electroscope.features.export.literals import Literals
from electroscope.features.export.stretch import steps_since
from electroscope.features.export.transcript import CHECKED_CHARACTERS, Step, Transcript

_WIDTH = 100
_OF_THIS_RUN = ("user_data_dir", "screenshots_dir")


class Rendered(NamedTuple):
    source: str
    hints: list[str]


def render_pytest(app: App, file: Path, since: int | None, door: Door, *, reveal: bool) -> Rendered:
    """A test that starts the app afresh, repeats each call that succeeded, and expects what was seen."""
    literals = Literals(None if reveal else door, project_root(file.parent), _project(app.start_args))
    transcript = app.state(Transcript)
    windows = [record for record in app.journal.read(["window"]) if isinstance(record, WindowRecord)]
    steps = steps_since(transcript.steps, since, windows)
    body = [_start(app.start_args, literals)]
    awaited: set[int] = set()
    needed = {"expect" for step in steps if step.check}
    for step in steps:
        # The session had pauses in which a window could open, and the test has none.
        if step.window_id and step.window_id not in awaited and step.replay != "comment":
            awaited.add(step.window_id)
            body.append(f"app.wait_for_window({step.window_id})")
        if step.replay == "restart":
            awaited.clear()
        if why := _why_left_out(step):
            body.append(f"# Left out: {step.tool}, {why}.")
            continue
        expectations = dict.fromkeys(_expectations(step.followed_by, literals, door))
        body += [_statement(step, literals, door, last=step is steps[-1] and not expectations), *expectations]
        needed |= {line.partition("(")[0] for line in expectations}
    if transcript.lost:
        body.append(f"# The recording was full here; {transcript.lost} more calls followed.")
    standard = ["import os"] * bool(literals.variables) + [
        "from unittest.mock import ANY"
    ] * literals.uses_any
    head = [
        '"""Recorded by Electroscope."""',
        "\n".join(standard),
        f"from electroscope import {', '.join(sorted(needed))}" if needed else "",
        'pytest_plugins = ["electroscope.pytest_plugin"]',
    ]
    lines = "\n".join(body).replace("\n", "\n    ")
    source = "\n\n".join(filter(None, head)) + f"\n\n\ndef test_recorded(electron):\n    {lines}\n"
    return Rendered(source, list(_hints(steps, since, windows, list(literals.variables))))


def _hints(
    steps: list[Step], since: int | None, windows: list[WindowRecord], secrets: list[str]
) -> Iterator[str]:
    if secrets:
        yield f"The test reads its secrets from {', '.join(secrets)}. Set those, or export with reveal."
    if not steps:
        yield "There were no steps, so the test only starts the app."
    starts = [record.seq for record in windows if record.event == "app_started"]
    if len(starts) > 1 and any(step.cursor < starts[-1] and step.follows(since or 0) for step in steps):
        yield f"It has steps from before the last restart. If the code was edited, pass since: {starts[-1]}."


def _project(given: dict[str, Any]) -> Path:
    base = Path(given.get("cwd") or "").expanduser()
    return project_root((base / Path(given.get("main") or "").expanduser()).resolve())


def _start(given: dict[str, Any], literals: Literals) -> str:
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


def _why_left_out(step: Step) -> str | None:
    if step.replay == "comment":
        return "whose ids last for one run"
    return "whose element had no selector" if {"ref", "to_ref"} & step.arguments.keys() else None


def _statement(step: Step, literals: Literals, door: Door, *, last: bool) -> str:
    call = _call(
        f"app.{step.tool}",
        {
            name: (literals.secret if name in step.secrets else literals.of)(value)
            for name, value in step.arguments.items()
        },
    )
    if step.check:
        return f"expect(lambda: {call}.{step.check[0]}, {literals.of(step.check[1])})"
    if step.outcome and (wanted := _wanted(step.outcome[1], door)) is not Anything:
        return f"assert {call}.{step.outcome[0]} == {literals.of(wanted)}"
    # No read follows the last step to show that it worked.
    return f"assert {call}.effects.changed" if last and step.changed else call


def _wanted(value: Any, door: Door) -> Any:
    """The test reads results through a door of its own."""
    return lasting(door.value(value)) if len(repr(value)) <= CHECKED_CHARACTERS else Anything


def _expectations(records: list[Record], literals: Literals, door: Door) -> Iterator[str]:
    for record in records:
        if isinstance(record, RequestRecord) and _comes_again(record):
            outcome = {"status": str(record.status)} if record.status else {"fails": "True"}
            path = literal(lasting_path(door.text(record.url)))
            yield _call("expect_request", outcome, "app", literal(record.method), path)
        elif (
            isinstance(record, IpcRecord)
            and not record.unanswered
            and lasting(record.channel) is not Anything
        ):
            outcome = {"fails": "True"} if record.error is not None else {}
            if not outcome and (wanted := _wanted(record.result, door)) is not Anything:
                outcome = {"result": literals.of(wanted)}
            yield _call("expect_ipc", outcome, "app", literal(record.channel))


def _comes_again(request: RequestRecord) -> bool:
    """Not an asset or an answer that depends on the cache, nor one that the page gave up."""
    answered = request.status not in (None, 304) or (request.error and "ABORT" not in request.error.upper())
    return (
        bool(answered) and request.lane() == request.source and not request.url.startswith(("file:", "blob:"))
    )


def _call(callee: str, sources: dict[str, str], *first: str) -> str:
    arguments = [*first, *(f"{name}={source}" for name, source in sources.items())]
    line = f"{callee}({', '.join(arguments)})"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"{callee}(", *(f"    {argument}," for argument in arguments), ")"])
