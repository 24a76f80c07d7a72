"""Dialogs."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from electroscope.actions.effects import ActionResult, Effects
from electroscope.app.call import Call
from electroscope.core.errors import bad_argument
from electroscope.core.records import DialogRecord
from electroscope.dispatch.arguments import PathText, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.dialogs.answering import Dialogs
from electroscope.features.dialogs.protocol import Answer


class DialogArgs(WindowArgs):
    action: Literal["accept", "dismiss"] = "accept"
    text: str | None = None
    once: bool = True
    file_paths: list[PathText] | None = Field(None, min_length=1)
    """For an open or save dialog."""
    button: str | None = None
    """A message box's label or index."""
    checkbox: bool | None = None


class Handled(ActionResult):
    installed: bool = True
    """Whether the answer is now armed for a dialog to come."""
    action: str | None = None
    once: bool | None = None
    answered: DialogRecord | None = None


@tool(core=True, answers_dialog=True)
async def dialog_handler(call: Call, args: DialogArgs) -> Handled:
    """Answer the open dialog (confirm, beforeunload, open, save, message, print), or else arm the answer
    for the next. A sync dialog must be armed first."""
    if args.file_paths and (args.button is not None or not all(args.file_paths)):
        raise bad_argument("filePaths takes paths, and no button.", "Give either filePaths or button.")
    answer = Answer(**args.model_dump(include=set(Answer.model_fields)))
    answer.file_paths = args.file_paths and [str(Path(path).absolute()) for path in args.file_paths]
    dialogs = call.app.state(Dialogs)
    await call.app.sync()
    window = await call.window(usable=False) if args.window_id else None
    answered = await dialogs.answer(answer, window, call.tool)
    installed = not answered or not args.once
    if installed:
        await dialogs.arm(answer)
    return Handled(
        installed=installed,
        action=args.action,
        once=args.once,
        answered=answered,
        effects=Effects(changed=bool(answered)),
    )
