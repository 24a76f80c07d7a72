"""Telling the app what the system would."""

import json
import re
import shlex
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError, field_validator

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionCall
from electroscope.app.blind_spots import join_hints
from electroscope.core.errors import bad_argument
from electroscope.dispatch.arguments import Milliseconds, PathText, TimedArgs
from electroscope.dispatch.tool import tool
from electroscope.features.os_events import protocol
from electroscope.features.os_events.instance import launch_again
from electroscope.features.os_events.shortcuts import Shortcuts, among

_EXAMPLES = {"open_url": "myapp://note/7", "open_file": "a file's path", "global_shortcut": "Control+Shift+K"}
_CLICKS = {None: "click", "left": "click", "right": "right-click", "double": "double-click"}
_NEVER_ON_LINUX = ("lock-screen", "unlock-screen", "right-click", "double-click")
_ATTACHED = "One that was made before attach_app is not known."


class OsEventArgs(TimedArgs):
    type: Literal[
        "open_url",
        "open_file",
        "second_instance",
        "global_shortcut",
        "tray_click",
        "suspend",
        "resume",
        "lock_screen",
        "unlock_screen",
    ]
    value: str | None = None
    """The URL, path, arguments or keys."""
    timeout_ms: Milliseconds = 20_000

    @field_validator("value", mode="before")
    @classmethod
    def _arguments_as_a_list(cls, given: object) -> object:
        return json.dumps([str(one) for one in given]) if isinstance(given, list) else given


class Delivered(ActionResult):
    delivered: bool = True
    """False when nothing listens."""
    event: str | None = None
    """As Electron names it."""
    hint: str | None = None


@tool(tracks_late=True)
async def os_event(call: ActionCall, args: OsEventArgs) -> Delivered:
    """Send the app a system event, as this platform would."""
    value = _value_of(call, args)
    app = await call.app.main(protocol.listening())
    name = args.type.replace("_", "-")
    if args.type == "global_shortcut":
        return await _fire_shortcut(call, str(value))
    if args.type == "tray_click":
        return await _click_tray(call, app, value)
    if args.type == "second_instance":
        return await _launch(call, app, _arguments(value or ""), None)
    if args.type not in ("open_url", "open_file"):
        return await _emit(call, app, "power", name, None, f"powerMonitor has no {name} listener.")
    if app.platform == "darwin":
        return await _emit(call, app, "app", name, value, f"The app has no {name} listener.")
    result = await _launch(call, app, [str(value)], name)
    if args.type == "open_file" and not Path(str(value)).exists():
        result.hint = join_hints(result.hint, f"{value} does not exist.")
    return result


def _value_of(call: ActionCall, args: OsEventArgs) -> str | None:
    value = (args.value or "").strip() or None
    if args.type not in _EXAMPLES:
        return value
    if not value or (args.type == "open_url" and not re.match(r"[a-zA-Z][a-zA-Z\d+.-]+:", value)):
        raise bad_argument(f"{args.type} needs a fitting value.", f"Give one such as {_EXAMPLES[args.type]}.")
    if args.type == "open_file":
        folder = getattr(call.session.runner and call.session.runner.spec, "cwd", Path.cwd())
        return str(folder / Path(TypeAdapter(PathText).validate_python(args.value)).expanduser())
    return value


def _arguments(line: str) -> list[str]:
    """A JSON list, or a command line. A backslash is a path's, as on Windows."""
    try:
        return TypeAdapter(list[str]).validate_json(line)
    except ValidationError:
        words = shlex.shlex(line, posix=True)
        words.whitespace_split, words.escape, words.commenters = True, "", ""
    try:
        return list(words)
    except ValueError as error:
        raise bad_argument(
            f"value: {error}.", 'Give the arguments as a list, as ["--new", "it\'s"].'
        ) from None


async def _unheard(call: ActionCall, event: str | None, *why: str | None) -> Delivered:
    await call.track()
    return Delivered(delivered=False, event=event, hint=join_hints("Nothing listens.", *why))


async def _emit(
    call: ActionCall, app: protocol.Listening, source: protocol.Source, name: str, value: str | None, why: str
) -> Delivered:
    if f"{source} {name}" not in app.listeners:
        return await _unheard(call, name, why)
    unreal = app.platform == "linux" and name in _NEVER_ON_LINUX
    call.so_far = result = Delivered(event=name, hint=f"Linux itself never sends {name}." if unreal else None)
    await call.track()
    await call.app.main(protocol.deliver(source, name, value))
    return result


def _attached(call: ActionCall) -> str:
    hello = call.app.process.hello
    return "" if hello and hello["early"] else _ATTACHED


async def _click_tray(call: ActionCall, app: protocol.Listening, button: str | None) -> Delivered:
    if not (name := _CLICKS.get(button and button.lower())):
        raise bad_argument(f"value: {button!r} is no click.", "Leave it out, or give right or double.")
    why = f"The tray has no {name} listener. For its menu, use menu_click."
    none = f"The app has no tray. {_attached(call)}".strip()
    return await _emit(call, app, "tray", name, None, why if app.trays else none)


async def _fire_shortcut(call: ActionCall, chord: str) -> Delivered:
    known = call.app.state(Shortcuts).known
    if shortcut := among(known["registered"], chord):
        await call.track()
        await call.app.main(protocol.deliver("shortcut", shortcut, None))
        return Delivered()
    if among(known["refused"], chord):
        return await _unheard(call, None, "The app asked for this shortcut, but register() returned false.")
    has = f"The app's global shortcuts: {', '.join(known['registered']) or 'none'}."
    return await _unheard(call, None, has, _attached(call))


async def _launch(
    call: ActionCall, app: protocol.Listening, arguments: list[str], on_macos: str | None
) -> Delivered:
    """Outside macOS, the system opens a link or a file by starting the app with it."""
    name = "second-instance"
    other = (
        f"Only macOS sends {on_macos}, which it listens for." if f"app {on_macos}" in app.listeners else None
    )
    if not app.has_lock:
        why = "The app has not taken requestSingleInstanceLock(), so this would start a second copy."
        return await _unheard(call, name, why, other)
    if f"app {name}" not in app.listeners:
        return await _unheard(call, name, f"The app has no {name} listener.", other)
    try:
        call.so_far = result = Delivered(event=name, hint=await launch_again(call, arguments))
        await call.track()
    finally:
        released = call.app.intake.spawn(call.app.main(protocol.release_instance()))
    await released
    return result
