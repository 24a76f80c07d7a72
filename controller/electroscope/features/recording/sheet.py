"""A reel as one picture: the frames that tell most, each with its time and the actions that led to it."""

import math
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from electroscope.features.recording.reel import Caption, Frame
from electroscope.features.recording.scenes import BACKDROP, INK, Scene, Size, draw, stage, write_line

_SIDE = 1568
"""A model gets no more pixels than this."""
_CELLS = 12
_GAP = 10
_LINE = 19
_LINES = 3
_COMPARED = (640, 480)
_NOISE = 8
_CARET_PIXELS = 3
_OUTLINED_SHARE = 0.4
_CHANGE, _FAILURE = "#ff2d95", "#ff8a80"

_Edges = tuple[int, int, int, int]


class Cell(NamedTuple):
    frame: Frame
    captions: list[Caption]


def _difference(before: Image.Image, after: Image.Image) -> _Edges | None:
    """Where they differ by more than compression does."""
    return ImageChops.difference(before, after).point(lambda level: 255 * (level > _NOISE)).getbbox()


def _share(edges: _Edges, size: Size) -> float:
    return (edges[2] - edges[0]) * (edges[3] - edges[1]) / (size[0] * size[1])


def choose(frames: list[Frame], captions: list[Caption]) -> tuple[list[Cell], int]:
    """The first, the last, those after actions, then the largest changes. Also how many more had changed."""
    size = stage([frame.scene for frame in frames], _COMPARED)
    changed, ranks, last = [frames[0]], [(2, 0.0)], draw(frames[0].scene, size)
    for frame in frames[1:]:
        edges = _difference(last, image := draw(frame.scene, size))
        if edges and edges[2] - edges[0] > _CARET_PIXELS:
            changed.append(frame)
            ranks.append((frame.after_action, _share(edges, size)))
            last = image
        elif frame.after_action and len(changed) > 1:
            ranks[-1] = (1, ranks[-1][1])
    ranks[-1] = (2, 0)
    kept = list(range(len(changed)))
    while len(kept) > _CELLS:
        # Of frames that tell as much, one goes that is close to its neighbours.
        def worth(at: int) -> tuple[int, float]:
            rank, area = ranks[kept[at]]
            return rank, math.sqrt(area) * (changed[kept[at + 1]].t - changed[kept[at - 1]].t)

        del kept[min(range(1, len(kept) - 1), key=worth)]
    cells = [Cell(changed[index], []) for index in kept]
    for caption, following in zip(captions, [*(one.t for one in captions[1:]), math.inf], strict=False):
        later = [cell for cell in cells if cell.frame.t > caption.t]
        if not any(caption.t < frame.t <= following for frame in changed):
            caption = caption._replace(text=f"{caption.text} (no change seen)")
        (later[0] if later else cells[-1]).captions.append(caption)
    return cells, len(changed) - len(cells)


def render(cells: list[Cell], began: float) -> Image.Image:
    scenes: list[Scene] = [cell.frame.scene for cell in cells]
    label = _LINE * (1 + min(max(len(cell.captions) for cell in cells), _LINES)) + 10

    def cell_size(across: int) -> tuple[int, int]:
        down = math.ceil(len(cells) / across)
        return stage(scenes, ((_SIDE - _GAP) // across - _GAP, (_SIDE - _GAP) // down - _GAP - label))

    across = max(range(min(len(cells), 4), 0, -1), key=lambda count: cell_size(count)[0])
    size = cell_size(across)
    width = max(size[0], (_SIDE - _GAP) // 4 - _GAP)
    step = (width + _GAP, size[1] + label + _GAP)
    sheet = Image.new(
        "RGB", (_GAP + across * step[0], _GAP + math.ceil(len(cells) / across) * step[1]), BACKDROP
    )
    before = None
    for index, cell in enumerate(cells):
        x, y = _GAP + index % across * step[0], _GAP + index // across * step[1]
        lines = [
            (f"#{index + 1}   {(cell.frame.t - began) / 1000:.1f} s", INK),
            *_lines(cell.captions, began),
        ]
        for number, (text, colour) in enumerate(lines, -len(lines)):
            write_line(sheet, (x, y + label - 4 + number * _LINE), width, text, colour)
        sheet.paste(image := draw(cell.frame.scene, size), (x, y + label))
        if before and (edges := _difference(before, image)) and _share(edges, size) < _OUTLINED_SHARE:
            left, top, right, bottom = edges
            outline = (x + left - 3, y + label + top - 3, x + right + 2, y + label + bottom + 2)
            ImageDraw.Draw(sheet).rectangle(outline, outline=_CHANGE, width=2)
        before = image
    return sheet


def _lines(captions: list[Caption], began: float) -> list[tuple[str, str]]:
    lines = [
        (f"{(one.t - began) / 1000:.1f} s  {one.text}", _FAILURE if one.failed else INK) for one in captions
    ]
    if len(lines) > _LINES:
        return [(f"{len(lines) - _LINES + 1} earlier actions, then", INK), *lines[1 - _LINES :]]
    return lines
