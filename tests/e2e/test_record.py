"""The film in a real browser, and its contact sheet."""

import base64
import io
import json
from pathlib import Path

import pytest
from PIL import Image

from support.client import eventually

RED, LIME, BLUE, YELLOW, WHITE = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (1, 1, 1)
PLAY = """
const video = document.querySelector("video");
video.pause();
const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
const pictures = [];
for (const ms of arg) {
  video.currentTime = ms / 1000;
  await new Promise((resolve) => { video.onseeked = resolve; });
  canvas.getContext("2d").drawImage(video, 0, 0);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const counts = {};
  for (let at = 0; at < data.length; at += 4) {
    const colour = [0, 1, 2].map((part) => data[at + part] >> 7).join("");
    counts[colour] = (counts[colour] ?? 0) + 1;
  }
  pictures.push(Object.keys(counts).filter((colour) => counts[colour] > data.length / 4 / 20));
}
return { pictures, seconds: video.duration };
"""


def colours_in(image):
    counts = image.convert("RGB").point(lambda level: level >> 7).getcolors()
    return {colour for count, colour in counts if count > image.width * image.height / 200}


def play(mcp, film, times):
    """The main colours at each time, and the film's length."""
    mcp.start("quirks/viewer", args=[f"--file={film}", "--allow-file-access-from-files"])
    mcp.wait_for(js="return document.querySelector('video')?.readyState >= 2")
    played = mcp.js(PLAY, arg=times)
    return [{tuple(map(int, one)) for one in picture} for picture in played["pictures"]], played["seconds"]


@pytest.mark.parametrize("lane", ["main", "older"])
def test_a_film_shows_what_each_action_did(mcp, lane):
    mcp.start("quirks/counter", lane)
    mcp.wait_for_selector(selector="#first:not(:empty)")
    assert mcp.fails("record", action="stop")["reason"] == "not_recording"
    mcp.record(action="start")
    assert mcp.fails("record", action="start")["reason"] == "already_recording"
    assert mcp.info()["inForce"] == ["record"]
    for colour in ("red", "lime", "blue"):
        mcp.click(selector=f"#{colour}")
    mcp.click(selector="#blue")
    mcp.main("await addView()")
    mcp.screenshot()
    reply = mcp.raw("record", action="stop")
    result = json.loads(reply.content[0].text)

    assert [action for frame in result["onSheet"] for action in frame.get("actions", [])][:3] == [
        f'click button "{name}"' for name in ("Red", "Lime", "Blue")
    ]
    for sheet in (Path(result["sheet"]), io.BytesIO(base64.b64decode(reply.content[1].data))):
        assert colours_in(Image.open(sheet)) >= {RED, LIME, BLUE, YELLOW}

    pictures, seconds = play(mcp, result["path"], [frame["ms"] + 1 for frame in result["onSheet"]])
    backgrounds = [colour for picture in pictures for colour in (RED, LIME, BLUE) if colour in picture]
    assert list(dict.fromkeys(backgrounds)) == [RED, LIME, BLUE]
    assert WHITE in pictures[0] and pictures[-1] >= {BLUE, YELLOW}
    assert result["durationMs"] <= seconds * 1000 + 1 <= result["durationMs"] + 502


def test_a_recording_outlasts_a_busy_page_a_restart_and_the_app(mcp):
    mcp.start("quirks/counter")
    mcp.record(action="start")
    mcp.js("red.addEventListener('click', () => { for (const t = Date.now(); Date.now() < t + 1200; ); })")
    mcp.click(selector="#red")
    # A busy page draws late. Once it has, the frame after the next action is red.
    mcp.screenshot()
    mcp.click(selector="#add")
    mcp.restart_app()
    mcp.click(selector="#lime")
    mcp.click(selector="#open")
    eventually(lambda: len(mcp.windows_list()["windows"]) == 2)
    mcp.click(selector="#blue", windowId=2)
    mcp.click(selector="#add")
    mcp.stop_app()
    result = mcp.record(action="stop")
    pictures, _ = play(mcp, result["path"], [frame["ms"] + 1 for frame in result["onSheet"]])
    assert any(RED in picture for picture in pictures) and any(
        picture >= {LIME, BLUE} for picture in pictures
    )
    assert "app exited" in str(result["onSheet"])


def test_a_hidden_window_stays_asleep_and_the_reply_says_that_the_film_is_empty(mcp):
    mcp.start("quirks/counter")
    mcp.window_set(state="hidden")
    mcp.wait_for(js="return document.hidden")
    mcp.record(action="start")
    assert "No window was shown" in mcp.record(action="stop")["hint"]
    assert mcp.js("return document.hidden")
