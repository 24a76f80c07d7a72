"""Takes pictures of windows."""

import base64

from PIL import Image

from electroscope.app.app import App
from electroscope.app.call import Picture
from electroscope.app.window import Window
from electroscope.core.images import Shot, encode, flatten

_INLINE_SIDE = 1568
# As base64 it is a third larger, and still within 1 MB.
_INLINE_BYTES = 750_000


async def capture(app: App, window: Window) -> Image.Image:
    """The viewport in device pixels, as RGB, with child views in place."""
    data = app.has_agent and await app.main("pictures.capture", {"windowId": window.id})
    data = data or (await window.cdp("Page.captureScreenshot"))["data"]
    return flatten(Shot(base64.b64decode(data)).image)


def inline(image: Image.Image) -> tuple[Picture, float]:
    """A picture small enough to go with a reply, and its size as a share of the image's."""
    scale = min(1, _INLINE_SIDE / max(image.size))
    while True:
        size = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
        small = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2) if scale < 1 else image
        for quality in (None, 85, 60):
            if len(data := encode(small, quality)) <= _INLINE_BYTES:
                return Picture(data, "image/jpeg" if quality else "image/png"), scale
        scale *= 0.75
