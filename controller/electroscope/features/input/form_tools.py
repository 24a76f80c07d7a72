"""Forms and files."""

import asyncio
from pathlib import Path

from pydantic import Field

from electroscope.actions.effects import ActionResult, Effects
from electroscope.actions.performing import ActionCall
from electroscope.app.call import Call
from electroscope.app.element import Element
from electroscope.app.iframes import box_in_window, frame_of
from electroscope.app.protocol import page_info
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Box
from electroscope.dispatch.arguments import ElementArgs, PathText
from electroscope.dispatch.tool import tool
from electroscope.features.input import protocol
from electroscope.features.input.aiming import on_target
from electroscope.features.input.pointer_tools import ForceArgs
from electroscope.features.input.text import Replaced, one_line_end, replace

_LOOKS = 10
_PASTED = "A terminal has no text to replace, so this was pasted. Press Enter to run it."
_OTHER_TEXT = "The editor shows other text: it may be read-only, or reformat it. See get_text with rendered."


class TypeArgs(ElementArgs):
    text: str


class Filled(ActionResult):
    warning: str | None = None


class SelectArgs(ElementArgs):
    value: str | None = None
    label: str | None = None
    index: int | None = Field(None, ge=0)
    values: list[str] | None = None
    """For a multiple select: all that are to be selected."""


class Selected(ActionResult):
    selected: list[str] | None = None


class FilesArgs(ElementArgs):
    files: list[PathText]


class FilesSet(ActionResult):
    files: list[str] | None = None


class DropArgs(ElementArgs):
    file_path: PathText
    selector: str | None = "body"
    mime_type: str | None = None
    """Default: by the file's extension, as in a real drop."""


class Dropped(ActionResult):
    target_tag: str | None = None
    name: str | None = None
    accepted: bool | None = None
    """Whether the page took the drop."""
    warning: str | None = None


@tool(core=True, name="type", input="keys", types_text="text")
async def type_(call: ActionCall, args: TypeArgs) -> Filled:
    """Replace the text of a field, contenteditable or code editor. For key events, use keyboard_type."""
    text = one_line_end(args.text)
    element, field, in_editor = await _fill(call, text)
    if in_editor:
        return in_editor
    field = field or (await element.find(protocol.filled(text)))[1]
    call.keep_secret("text", when=not field or field.secret)
    other = field.other if field else None
    return Filled(warning=other and f"The field did not take the text as given. It holds {other}.")


@tool()
async def clear_input(call: ActionCall, args: ElementArgs) -> ActionResult:
    """Empty a field or editor."""
    *_, in_editor = await _fill(call, "")
    return ActionResult(effects=in_editor.effects if in_editor else None)


async def _fill(call: ActionCall, text: str) -> tuple[Element, protocol.FieldState | None, Filled | None]:
    """Returns the element, what came of the text in a field, and the result for an editor."""
    editor: Replaced | None = None

    async def send(element: Element) -> None:
        nonlocal editor
        editor = await replace(call, element, text, await frame_of(element))
        if call.tracker and not editor:
            call.tracker.look_ahead()

    element, outcome = await on_target(call, "text", send, prepare=bool(text), text=text)
    return element, outcome.field, editor and await _in_editor(call, element, text, editor)


async def _in_editor(call: ActionCall, element: Element, text: str, editor: Replaced) -> Filled:
    call.keep_secret("text", when=False)
    if editor.is_terminal:
        return Filled(warning=_PASTED)
    if not await _comes_to_show(element, text):
        # An empty one may show a placeholder.
        return Filled(warning=_OTHER_TEXT if text else None)
    # An editor may draw the text in a frame that it had asked for before the action.
    return Filled(effects=Effects(changed=editor.differed))


async def _comes_to_show(editor: Element, text: str) -> bool:
    """An editor may take a paste, and draw it, some frames later."""
    for _ in range(_LOOKS):
        if (await editor.find(protocol.editor_shows(text)))[1] is not False:
            return True
        await asyncio.sleep(0.03)
    return False


@tool(core=True)
async def select_option(call: Call, args: SelectArgs) -> Selected:
    """Pick an option of a <select> by value, label or index."""
    if args.value is None and args.label is None and args.index is None and args.values is None:
        raise bad_argument("select_option needs value, label, index or values.", "Give one of them.")
    element = await call.awaited_element()
    # Playwright reads an empty string as no choice at all, and a list as it is.
    value, label = ([text] if text is not None else None for text in (args.value, args.label))
    value = value if args.values is None else args.values
    index = None if args.index is None else [args.index]
    selected = await element.locator.select_option(value, label=label, index=index, timeout=call.remaining_ms)
    return Selected(selected=selected)


@tool(input="press")
async def check(call: ActionCall, args: ForceArgs) -> ActionResult:
    """Check a checkbox or radio button, unless it is checked."""
    return await _set_checked(call, True, args.force)


@tool(input="press")
async def uncheck(call: ActionCall, args: ForceArgs) -> ActionResult:
    """Uncheck a checkbox, unless it is unchecked."""
    return await _set_checked(call, False, args.force)


async def _set_checked(call: ActionCall, checked: bool, force: bool) -> ActionResult:
    async def send(element: Element) -> None:
        await element.locator.set_checked(checked, force=force, timeout=call.remaining_ms)

    await on_target(call, "press", send, force=force)
    return ActionResult()


@tool()
async def set_input_files(call: Call, args: FilesArgs) -> FilesSet:
    """Put files in an <input type=file>, with no native dialog."""
    files = [_file(path) for path in args.files]
    element = await call.awaited_element()
    if not await element.run(protocol.takes_files()):
        error = f"{element.label} is not an <input type=file>."
        raise bad_argument(error, "Aim at one, or use drop_file.", "not_an_input")
    await element.locator.set_input_files(files, timeout=call.remaining_ms)
    return FilesSet(files=[str(file) for file in files])


@tool()
async def drop_file(call: Call, args: DropArgs) -> Dropped:
    """Drop a file or folder on an element as the OS would: webUtils.getPathForFile gives its path."""
    file = _file(args.file_path)
    element = await (call.element(ref=args.ref) if args.ref is not None else call.element(args.selector))
    tag = await element.run(protocol.watch_drop(args.mime_type))
    try:
        if tag != "BODY":
            await element.locator.scroll_into_view_if_needed(timeout=call.remaining_ms)
        box = await box_in_window(element) or Box(x=0, y=0, width=0, height=0)
        view = (await element.window.run(page_info())).viewport
        # The middle of the part that is on screen.
        x = (max(box.x, 0) + min(box.x + box.width, view.width)) / 2
        y = (max(box.y, 0) + min(box.y + box.height, view.height)) / 2
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            await element.window.cdp("Input.dispatchDragEvent", {"type": step, "x": x, "y": y, "data": data})
    finally:
        accepted = await element.window.run(protocol.was_dropped(), element.frame)
    warning = (
        None if accepted else "Nothing took the drop: no dragover listener there calls preventDefault()."
    )
    return Dropped(target_tag=tag, name=file.name, accepted=accepted, warning=warning)


def _file(given: str) -> Path:
    path = Path(given).expanduser()
    if not path.is_absolute():
        raise bad_argument(f"{given!r} is not an absolute path.", "Give the file's whole path.")
    if not path.exists():
        raise ToolError("FILE_NOT_FOUND", "no_file", f"{path} does not exist.", "Check the path.")
    return path
