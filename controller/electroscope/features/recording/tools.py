"""Recording."""

import asyncio
from typing import Literal

from electroscope.app import exports
from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.core.errors import ToolError
from electroscope.core.model import Args, Model
from electroscope.core.text import shorten
from electroscope.dispatch.tool import tool
from electroscope.features.recording import film, sheet
from electroscope.features.recording.recorder import Recorder
from electroscope.features.recording.reel import Frame, Reel, caption, milestones
from electroscope.features.screenshots.images import encode
from electroscope.features.screenshots.pictures import inline

_ACTIONS_LISTED = 3
_NO_FRAMES = "No window was shown, or none drew, so the film is empty. window_set shows a hidden one."


class RecordArgs(Args):
    action: Literal["start", "stop"]

    def deadline_ms(self) -> float:
        return 180_000 if self.action == "stop" else super().deadline_ms()


class SheetFrame(Model):
    ms: int
    """From the start of the film."""
    actions: list[str] | None = None
    """The last few since the frame before."""


class Recorded(Model):
    recording: bool
    path: str | None = None
    """The film, a WebM video."""
    sheet: str | None = None
    """The path of the contact sheet, which also comes inline."""
    duration_ms: int | None = None
    frames: int | None = None
    """How many different ones the film has."""
    on_sheet: list[SheetFrame] | None = None
    hint: str | None = None


@tool(needs="journal", replay="never")
async def record(call: Call, args: RecordArgs) -> Recorded:
    """Film all windows. stop gives a video, and one picture of the frames that changed."""
    recorder = call.app.state(Recorder)
    if args.action == "start":
        if call.app.ended:
            raise call.app.ended
        if recorder.reel:
            raise ToolError("ERROR", "already_recording", "A recording is running.", "Stop it first.")
        await recorder.start()
        return Recorded(recording=True)
    if not (reel := recorder.reel):
        hint = 'Call record with action "start". A recording outlasts restart_app, but not start_app.'
        raise ToolError("ERROR", "not_recording", "No recording is running.", hint)
    await recorder.stop(reel)
    result = await _save(call, reel)
    recorder.reel = None
    return result


async def _save(call: Call, reel: Reel) -> Recorded:
    frames, ended = list(reel.frames) or [Frame(reel.began, (), False)], reel.ended or reel.began
    captions = [caption(call.session.door.result(action)) for action in reel.actions]
    captions = sorted([*captions, *milestones(call.app.journal.read(["window"]), reel.began, ended)])
    video = await asyncio.to_thread(film.render, frames, captions, reel.began, ended)
    cells, left_out = await asyncio.to_thread(sheet.choose, frames, captions)
    picture = await asyncio.to_thread(sheet.render, cells, reel.began)
    path = exports.folder(call.app.workspace) / f"film-{exports.stamp()}.webm"
    for file, data in ((path, video), (path.with_suffix(".png"), encode(picture))):
        await exports.write(file, [data], "The recording is kept. Make room, and stop it again.")
    call.pictures.append((await asyncio.to_thread(inline, picture))[0])
    return Recorded(
        recording=False,
        path=str(path),
        sheet=str(path.with_suffix(".png")),
        duration_ms=round(ended - reel.began),
        frames=len(reel.frames),
        on_sheet=[
            SheetFrame(
                ms=round(cell.frame.t - reel.began),
                actions=[shorten(one.text, 100) for one in cell.captions[-_ACTIONS_LISTED:]] or None,
            )
            for cell in cells
        ],
        hint=join_hints(
            None if any(frame.scene for frame in frames) else _NO_FRAMES,
            f"{left_out} more frames that changed are only in the film." if left_out else None,
            f"The film was long, and {reel.dropped} frames were dropped from it." if reel.dropped else None,
        ),
    )
