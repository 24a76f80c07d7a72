"""The picture of a page that draws no frames. Printing paints it without the compositor."""

import asyncio
import base64
import importlib

from PIL import Image

from electroscope.app.app import App
from electroscope.app.window import NO_FRAMES, Window
from electroscope.features.screenshots import protocol

NOTE = (
    f"Window {{}} {NO_FRAMES}. This picture was printed with its screen "
    "styles: scroll bars, video and backdrop filters may differ."
)
_POINTS_PER_PIXEL = 72 / 96


async def print_viewport(app: App, window: Window) -> Image.Image:
    sheet = await window.run(protocol.before_printing())
    try:
        await window.cdp("Emulation.setEmulatedMedia", {"media": "screen"})
        pdf = await app.main(protocol.print_page(window.id, sheet.inner, sheet.height))
    finally:
        await window.cdp("Emulation.setEmulatedMedia", {"media": ""})
        await window.run(protocol.after_printing())
    return await asyncio.to_thread(_draw, base64.b64decode(pdf), sheet)


def _draw(pdf: bytes, sheet: protocol.Sheet) -> Image.Image:
    # It is not installed on macOS, and slow to import.
    pdfium = importlib.import_module("pypdfium2")
    picture = Image.new("RGB", (round(sheet.width * sheet.ratio), round(sheet.height * sheet.ratio)), "white")
    with pdfium.PdfDocument(pdf) as document:
        picture.paste(document[0].render(scale=sheet.ratio / _POINTS_PER_PIXEL).to_pil())
    return picture
