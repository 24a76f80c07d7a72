"""Screenshots."""

from electroscope.app.call import Call
from electroscope.app.pictures import capture
from electroscope.core.images import encode
from electroscope.core.model import Args, Model
from electroscope.tools.base import WindowArgs, tool


class ScreenshotArgs(WindowArgs):
    name: str | None = None
    full_page: bool = True


class Screenshot(Model):
    path: str | None


class Cleaned(Model):
    cleaned: str
    removed: int


@tool(core=True, read_only=True)
async def screenshot(call: Call, args: ScreenshotArgs) -> Screenshot:
    """Save a PNG of a window."""
    path = call.app.workspace.save_screenshot(encode(await capture(call.app, await call.window())), args.name)
    return Screenshot(path=path and str(path))


@tool(needs="nothing")
async def cleanup_screenshots(call: Call, args: Args) -> Cleaned:
    """Delete the screenshots that were taken. Other files in their folder stay."""
    folder = call.session.workspace.screenshots
    return Cleaned(cleaned=str(folder.path), removed=folder.clean())
