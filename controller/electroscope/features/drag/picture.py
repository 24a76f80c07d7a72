"""Draws the pointer's and the handle's paths on a screenshot."""

import math
import textwrap
from itertools import takewhile

from PIL import Image, ImageDraw, ImageFont

from electroscope.core.geometry import Point
from electroscope.features.drag.verdicts.case import AXES, Case, Finding
from electroscope.features.drag.verdicts.motion import Motion

POINTER, HANDLE, FAULT, SOUND, PAPER, INK = "#1565d8", "#c45f00", "#d01530", "#17803d", "#ffffff", "#1b1f27"
LANE = 18
"""The two paths start at the same point, so the handle's is drawn this far to the side."""
LINE = 20


def handle_path(case: Case) -> list[Point]:
    """Where the pressed point of the handle was at each step, up to the release."""
    if case.subject is None:
        return []
    x, y = (Motion(case.trace, case.subject, axis) for axis in AXES)
    shifts = [(x.handle_at(step), y.handle_at(step)) for step in case.trace.during("down", "move", "up")]
    return [
        Point(case.press.x + x.sign * dx, case.press.y + y.sign * dy)
        for dx, dy in shifts
        if dx is not None and dy is not None
    ]


def parting(case: Case, finding: Finding) -> Point | None:
    """Where the handle stopped keeping pace with the pointer."""
    motion = case.motion
    if finding.verdict == "ok" or motion is None:
        return None
    if finding.verdict in ("stuck", "snapped_back", "drop_rejected"):
        return case.moves[-1].point
    if motion.shape == "stalls":
        return case.press.point.shifted(motion.axis, motion.sign * motion.held)
    together = list(takewhile(lambda sample: abs(sample.error) <= motion.tolerance, motion.samples))
    if len(together) == len(case.moves):
        return None
    return together[-1].step.point if together and motion.shape != "still" else case.press.point


class _Sheet:
    """Draws in CSS pixels on a picture that may have more, through zoom or a dense screen."""

    def __init__(self, screenshot: Image.Image, scale: float, caption: str) -> None:
        self.scale = scale
        self.font = ImageFont.load_default(round(14 * scale))
        self.lines = textwrap.wrap(caption, max(20, int(screenshot.width / scale / 7.4)))
        self.top = screenshot.height / scale
        height = screenshot.height + round((len(self.lines) * LINE + 16) * scale)
        self.image = Image.new("RGB", (screenshot.width, height), PAPER)
        self.image.paste(screenshot)
        self.pen = ImageDraw.Draw(self.image)

    def at(self, point: Point) -> tuple[float, float]:
        return point.x * self.scale, point.y * self.scale

    def path(self, points: list[Point], colour: str) -> None:
        for fill, width in ((PAPER, 5), (colour, 2)):
            self.pen.line([self.at(point) for point in points], fill, round(width * self.scale))
        for point in points:
            self.pen.circle(self.at(point), 2.5 * self.scale, colour)
        self.pen.circle(self.at(points[-1]), 5 * self.scale, colour, PAPER)

    def label(self, point: Point, text: str, colour: str) -> None:
        half = self.pen.textlength(text, self.font) / 2 + 4
        x, y = self.at(point)
        x, y = min(max(x, half), self.image.width - half), min(max(y, 10), (self.top - 10) * self.scale)
        margin = 9 * self.scale
        self.pen.rounded_rectangle((x - half, y - margin, x + half, y + margin), 3 * self.scale, colour)
        self.pen.text((x, y), text, PAPER, self.font, "mm")

    def caption(self, colour: str) -> None:
        top = self.top * self.scale
        self.pen.rectangle((0, top, self.image.width, self.image.height), PAPER)
        self.pen.line((0, top, self.image.width, top), colour, round(3 * self.scale))
        for row, line in enumerate(self.lines):
            self.pen.text(self.at(Point(10, self.top + 9 + row * LINE)), line, INK, self.font)


def draw(screenshot: Image.Image, case: Case, finding: Finding) -> Image.Image:
    caption = f"{finding.verdict}: {finding.summary.replace('`', '')}"
    sheet = _Sheet(screenshot, screenshot.width / case.trace.viewport.x, caption)
    sideways = case.motion is None or case.motion.axis == "x"

    def aside(point: Point, lanes: float) -> Point:
        return point.shifted("y", lanes * LANE) if sideways else point.shifted("x", lanes * LANE)

    text_lanes = 1 if sideways else 3.5
    if box := case.handle.box:
        corners = [sheet.at(Point(box.x, box.y)), sheet.at(Point(box.x + box.width, box.y + box.height))]
        sheet.pen.rectangle(corners, outline=HANDLE, width=max(1, round(sheet.scale)))
    pointer = [step.point for step in case.trace.during("down", "move")]
    sheet.path(pointer, POINTER)
    sheet.label(
        aside(pointer[-1], -text_lanes), f"pointer {math.dist(pointer[0], pointer[-1]):.0f} px", POINTER
    )
    if handle := handle_path(case):
        sheet.path([aside(point, 1) for point in handle], HANDLE)
        sheet.label(
            aside(handle[-1], 1.3 + text_lanes), f"handle {math.dist(pointer[0], handle[-1]):.0f} px", HANDLE
        )
    if point := parting(case, finding):
        middle = aside(point, 0.5)
        sheet.pen.circle(sheet.at(middle), LANE * sheet.scale, outline=FAULT, width=round(3 * sheet.scale))
        sheet.label(aside(point, -1.2 - text_lanes), f"they part at {point}", FAULT)
    sheet.caption(SOUND if finding.verdict == "ok" else FAULT)
    return sheet.image
