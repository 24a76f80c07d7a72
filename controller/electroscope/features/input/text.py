"""The ways in which text gets into a page: in place of a field's, key by key, pasted, or composed."""

import asyncio
import contextlib
import os
import re
from typing import NamedTuple

from playwright.async_api import Frame

from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.window import Window, answers
from electroscope.core.errors import ToolError, bad_argument
from electroscope.features.input import protocol
from electroscope.features.input.aiming import taken
from electroscope.features.input.keys import holding, tap

_COMPOSED = re.compile(r"\n|[^\n]{1,32}")
_POLL_SECONDS = 0.05
_CLEAN_UP_SECONDS = 1


def one_line_end(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


class Replaced(NamedTuple):
    is_terminal: bool
    differed: bool
    """Whether the editor showed other text before."""


async def replace(call: Call, element: Element, text: str, frame: Frame) -> Replaced | None:
    """Replace the content of a field or an editor. None for a field."""
    if (field := taken(element)) and field.selected:
        await _insert(element.window, text)
        return None
    if editor := await element.run(protocol.focus_editor()):
        differed = await element.run(protocol.editor_shows(text)) is False
        await _replace_in_editor(call, element, editor, text, frame)
        return Replaced(editor.is_terminal, differed)
    await _refuse_inert(element)
    await element.locator.fill(text, timeout=call.remaining_ms)
    return None


async def _refuse_inert(element: Element) -> None:
    """Playwright would type into whatever else has focus."""
    if cause := await element.run(protocol.blocker()):
        error = f"{element.label} cannot take focus: {cause} makes it inert."
        raise ToolError("ERROR", "covered", error, "Close that first.")


async def _replace_in_editor(
    call: Call, element: Element, editor: protocol.Editor, text: str, frame: Frame
) -> None:
    if editor.is_terminal and not text:
        error = f"{element.label} is a terminal, whose text only its program can change."
        raise bad_argument(error, "Press Control+U to clear a shell's line.", "not_an_input")
    while editor.is_locked or not editor.has_focus:
        await _refuse_inert(element)
        if call.remaining_ms < _POLL_SECONDS * 2000:
            reason = "readonly" if editor.is_locked else "not_visible"
            state = "is read-only" if editor.is_locked else "is not visible"
            raise ToolError(
                "TIMEOUT", reason, f"{element.label} {state}.", "Do what makes it editable first."
            )
        await asyncio.sleep(_POLL_SECONDS)
        again = await element.run(protocol.focus_editor())
        editor = again or editor
    if not editor.is_terminal:
        # Only the editor can select the lines that it has not drawn.
        await tap(element.window, ["ControlOrMeta", "a"])
        await element.run(protocol.select_all())
    if text:
        await _offer_paste(element.window, frame, text)
    else:
        await tap(element.window, ["Backspace"])


async def _insert(window: Window, text: str) -> None:
    await window.cdp("Input.insertText", {"text": text})


async def _offer_paste(window: Window, frame: Frame | None, text: str) -> None:
    if not await window.run(protocol.offer_paste(text), frame):
        await _insert(window, text)


async def type_character(window: Window, character: str, delay_ms: float) -> None:
    # No keyboard has a key for an emoji, and the Tab key would leave the field.
    if character == "\n" or (character.isprintable() and ord(character) <= 0xFFFF):
        async with holding(window, [character]):
            await asyncio.sleep(delay_ms / 1000)
    else:
        await asyncio.sleep(delay_ms / 1000)
        await _insert(window, character)


async def paste(call: Call, window: Window, frame: Frame | None, text: str, *, secret: bool) -> None:
    """A real paste, unless the clipboard could not be given back whole, or must not see the text."""
    app = call.app
    if not secret and app.has_agent and not app.blind_spots.in_main("input.clipboard"):

        async def give_back() -> None:
            await answers(app.main(protocol.give_back_clipboard()), _CLEAN_UP_SECONDS)

        # Once the action has settled, since an app may read the clipboard some time after the event.
        call.cleanup.push_async_callback(lambda: asyncio.shield(give_back()))
        shared = app.env.get("DISPLAY") == os.environ.get("DISPLAY") or not app.env
        if await app.main(protocol.borrow_clipboard(text, shared)):
            # The command rides on Control alone: Control+V is not Paste in a terminal, an app may have
            # bound it, and Theia throws at the Paste key.
            key = {"key": "Control", "code": "ControlLeft", "windowsVirtualKeyCode": 17, "location": 1}
            down = {"type": "rawKeyDown", "modifiers": 2, "commands": ["paste"], **key}
            await asyncio.gather(
                window.cdp("Input.dispatchKeyEvent", down),
                window.cdp("Input.dispatchKeyEvent", {"type": "keyUp", **key}),
            )
            return
    await _offer_paste(window, frame, text)


async def compose(call: Call, window: Window, text: str, delay_ms: float) -> None:
    """As an input method does: a phrase grows under the caret, and is then committed."""

    async def propose(draft: str) -> None:
        end = len(draft.encode("utf-16-le")) // 2
        await window.cdp(
            "Input.imeSetComposition", {"text": draft, "selectionStart": end, "selectionEnd": end}
        )

    async def withdraw() -> None:
        with contextlib.suppress(ToolError):
            await propose("")

    for phrase in _COMPOSED.findall(text):
        if phrase == "\n":
            await type_character(window, phrase, delay_ms)
            continue
        try:
            for length in range(1, len(phrase) + 1):
                await propose(phrase[:length])
                await asyncio.sleep(delay_ms / 1000)
        except asyncio.CancelledError:
            call.app.intake.spawn(withdraw())
            raise
        await _insert(window, phrase)
