"""A reel as a video, with each action named under the picture."""

import bisect
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from electroscope.features.recording import webm
from electroscope.features.recording.reel import Caption, Frame
from electroscope.features.recording.scenes import BACKDROP, draw, stage, write_line

_LIMIT = (1600, 1000)
_STRIP = 30
_NARROWEST = 400
_LAST_MS = 500
_THREADS = 4


def render(frames: list[Frame], captions: list[Caption], began: float, ended: float) -> bytes:
    width, height = stage([frame.scene for frame in frames], _LIMIT)
    width = max(width, _NARROWEST)
    # Some players take only even sides.
    size = (width + width % 2, height + height % 2 + _STRIP)
    frame_times, caption_times = ([round(one.t - began) for one in some] for some in (frames, captions))

    def picture(ms: int) -> bytes:
        canvas = Image.new("RGB", size, BACKDROP)
        canvas.paste(draw(frames[max(bisect.bisect(frame_times, ms) - 1, 0)].scene, (width, height)))
        if count := bisect.bisect(caption_times, ms):
            text = f"{caption_times[count - 1] / 1000:.1f} s   {captions[count - 1].text}"
            write_line(canvas, (10, height + 6), width - 20, text)
        return webm.key_frame(canvas)

    times = sorted({0, *(ms for ms in (*frame_times, *caption_times) if ms > 0)})
    with ThreadPoolExecutor(_THREADS) as pool:
        packed = list(zip(times, pool.map(picture, times), strict=True))
    # A player ends with the last frame's time, however long the file says that it is.
    end = max(round(ended - began), times[-1] + _LAST_MS)
    return webm.pack([*packed, (end, packed[-1][1])], size, end)
