"""Packs pictures as a WebM video. Each is a VP8 key frame, which is what a lossy WebP holds, so that Pillow
is the only encoder. No I/O."""

import io
import struct
from collections.abc import Sequence

from PIL import Image

from electroscope.features.recording.scenes import Size

_EBML, _DOC_TYPE, _DOC_TYPE_VERSION, _DOC_TYPE_READ_VERSION = 0x1A45DFA3, 0x4282, 0x4287, 0x4285
_SEGMENT, _INFO, _TIME_SCALE, _DURATION = 0x18538067, 0x1549A966, 0x2AD7B1, 0x4489
_MUXING_APP, _WRITING_APP = 0x4D80, 0x5741
_TRACKS, _TRACK, _NUMBER, _UID, _TYPE, _CODEC = 0x1654AE6B, 0xAE, 0xD7, 0x73C5, 0x83, 0x86
_VIDEO, _WIDTH, _HEIGHT = 0xE0, 0xB0, 0xBA
_CUES, _CUE, _CUE_TIME, _CUE_PLACES, _CUE_TRACK, _CUE_CLUSTER = 0x1C53BB6B, 0xBB, 0xB3, 0xB7, 0xF7, 0xF1
_CLUSTER, _TIME, _BLOCK = 0x1F43B675, 0xE7, 0xA3
_KEY_FRAME_OF_TRACK_ONE = b"\x81\x00\x00\x80"


def key_frame(image: Image.Image) -> bytes:
    webp = io.BytesIO()
    image.save(webp, "WEBP", quality=75, method=1)
    data = webp.getvalue()
    start = data.index(b"VP8 ", 12) + 8
    return data[start : start + int.from_bytes(data[start - 4 : start], "little")]


def _element(name: int, *parts: bytes | int) -> bytes:
    """Numbers and lengths all take eight bytes, so no position depends on a value."""
    body = b"".join(part.to_bytes(8) if isinstance(part, int) else part for part in parts)
    return name.to_bytes((name.bit_length() + 7) // 8) + (len(body) | 1 << 56).to_bytes(8) + body


def pack(frames: Sequence[tuple[int, bytes]], size: Size, duration_ms: int) -> bytes:
    """`frames` are key frames, each with the millisecond from which it shows."""
    e = _element
    apps = (e(_MUXING_APP, b"Electroscope"), e(_WRITING_APP, b"Electroscope"))
    info = e(_INFO, e(_TIME_SCALE, 1_000_000), e(_DURATION, struct.pack(">d", duration_ms)), *apps)
    video = e(_VIDEO, e(_WIDTH, size[0]), e(_HEIGHT, size[1]))
    head = info + e(_TRACKS, e(_TRACK, e(_NUMBER, 1), e(_UID, 1), e(_TYPE, 1), e(_CODEC, b"V_VP8"), video))
    clusters = [e(_CLUSTER, e(_TIME, ms), e(_BLOCK, _KEY_FRAME_OF_TRACK_ONE, data)) for ms, data in frames]

    def cues(position: int) -> bytes:
        points = []
        for (ms, _), cluster in zip(frames, clusters, strict=True):
            place = e(_CUE_PLACES, e(_CUE_TRACK, 1), e(_CUE_CLUSTER, position))
            points.append(e(_CUE, e(_CUE_TIME, ms), place))
            position += len(cluster)
        return e(_CUES, *points)

    kind = e(_EBML, e(_DOC_TYPE, b"webm"), e(_DOC_TYPE_VERSION, 2), e(_DOC_TYPE_READ_VERSION, 2))
    return kind + e(_SEGMENT, head, cues(len(head) + len(cues(0))), *clusters)
