import base64
import io
import json
from pathlib import Path

import pytest
from PIL import Image

from support.client import eventually
from support.native import without_agent
from support.systems import linux_only

APP = "quirks/pictures"
RED, LIME, MAGENTA, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (255, 0, 255), (0, 0, 255), (255, 255, 0)
OWNER = "electron.BrowserWindow.fromWebContents(electron.webContents.fromId(arg))"


def pixels(result):
    image = Image.open(result["path"]).convert("RGB")
    assert image.size == (result["width"], result["height"])
    return image


def area(image, colour):
    return next((count for count, found in image.getcolors(1 << 24) if found == colour), 0)


def corners(image):
    return image.getpixel((3, 3)), image.getpixel((image.width - 3, image.height - 3))


def open_window(mcp, **options):
    return mcp.main("return openWindow(arg)", arg=options)


class TestOneApp:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def folder(cls, mcp, tmp_path_factory):
        folder = tmp_path_factory.mktemp("shots")
        (folder / "holiday.png").write_text("the user's")
        mcp.start(APP, screenshotsDir=str(folder))
        return folder

    @pytest.fixture(autouse=True)
    def only_the_first_window(self, mcp):
        yield
        mcp.main("for (const w of electron.BaseWindow.getAllWindows()) if (w.id > 1) w.destroy()")

    def test_names_and_cleanup_spare_the_users_files(self, mcp, folder):
        paths = [mcp.screenshot(**args)["path"] for args in ({}, {}, {"name": "home"}, {"name": "holiday"})]
        names = ["shot-001.png", "shot-002.png", "home.png", "holiday-2.png"]
        assert paths == [str(folder / name) for name in names]
        cleaned = mcp.cleanup_screenshots()
        assert (cleaned["cleaned"], cleaned["removed"]) == (str(folder), 4)
        assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("holiday.png", "the user's")]

    @pytest.mark.parametrize("name", ["../out", "a/b", "..\\out", "..", "a\0b"])
    def test_a_name_cannot_leave_the_folder(self, mcp, folder, name):
        assert mcp.fails("screenshot", name=name)["code"] == "BAD_ARGUMENT"
        assert not (folder.parent / "out.png").exists()

    @pytest.mark.parametrize("zoom", [1, 1.5])
    @pytest.mark.parametrize("state", ["shown", "never shown", "hidden"])
    def test_the_whole_page_as_it_is_now(self, mcp, state, zoom):
        window = open_window(mcp, hash="long", zoom=zoom, show=state != "never shown")
        mcp.screenshot(windowId=window, fullPage=False)
        if state == "hidden":
            mcp.window_set(windowId=window, state="hidden")
        mcp.js("middle.style.position = 'fixed'; first.style.background = 'blue'", windowId=window)
        view = pixels(mcp.screenshot(windowId=window, fullPage=False))
        assert (view.size, view.getpixel((3, 3))) == ((600, 400), BLUE)
        mcp.js("scrollTo(0, 500)", windowId=window)
        whole = mcp.screenshot(windowId=window)
        image = pixels(whole)
        assert (image.height, whole["pixelRatio"], corners(image)) == (3000 * zoom, zoom, (BLUE, LIME))
        assert area(image, MAGENTA) == 60 * 40 * zoom**2
        assert mcp.js("return [scrollY, document.getAnimations().length]", windowId=window) == [500, 0]
        assert mcp.main(f"return {OWNER}.isVisible()", arg=window) is (state == "shown")

    def test_a_window_that_was_never_shown_can_be_resized(self, mcp):
        window = open_window(mcp, show=False)
        mcp.window_set(windowId=window, width=700, height=300)
        image = pixels(mcp.screenshot(windowId=window))
        assert (image.size, corners(image)) == ((700, 300), (RED, LIME))

    @linux_only
    def test_a_window_resized_after_hiding_says_what_to_do(self, mcp):
        window = open_window(mcp)
        mcp.screenshot(windowId=window)
        mcp.window_set(windowId=window, state="hidden")
        mcp.window_set(windowId=window, width=700, height=300)
        assert mcp.fails("screenshot", windowId=window)["reason"] == "not_painted"
        mcp.window_set(windowId=window, state="normal")
        image = pixels(mcp.screenshot(windowId=window))
        assert (image.size, corners(image)) == ((700, 300), (RED, LIME))

    def test_a_page_taller_than_a_texture_and_its_inline_copy(self, mcp):
        window = open_window(mcp)
        mcp.js("document.body.style.height = '20000px'", windowId=window)
        reply = mcp.raw("screenshot", windowId=window, inline=True, name="tall")
        result = json.loads(reply.content[0].text)
        image = pixels(result)
        assert (image.height, corners(image), area(image, RED)) == (20000, (RED, LIME), 2400)
        small = Image.open(io.BytesIO(base64.b64decode(reply.content[1].data)))
        assert (small.size, result["scale"], area(small.convert("RGB"), RED)) == (
            (image.width, 1568),
            1,
            2400,
        )
        mcp.js("scrollTo(0, 9000)", windowId=window)
        assert mcp.screenshot(windowId=window, inline=True)["inlineBox"]["y"] == 9000

    @pytest.mark.parametrize("show", [True, False])
    def test_views_are_in_place(self, mcp, show):
        window = open_window(mcp, zoom=1.5, show=show)
        nested = f"""
            const root = {OWNER}.contentView;
            const outer = await addView(root, 'blue', {{x: 300, y: 100, width: 200, height: 200}});
            await addView(outer, 'yellow', {{x: 100, y: 100, width: 100, height: 100}});
            (await addView(outer, 'black', {{x: 0, y: 0, width: 200, height: 200}})).setVisible(false);"""
        mcp.main(nested, arg=window)
        image = pixels(mcp.screenshot(windowId=window))
        found = [image.getpixel(at) for at in ((301, 299), (499, 299), (501, 299))]
        assert (found, corners(image)) == ([BLUE, YELLOW, (255, 255, 255)], (RED, LIME))

    def test_a_window_of_only_views(self, mcp):
        view = mcp.main("return openViews()")
        assert pixels(mcp.screenshot(windowId=view)).size == (200, 400)
        mcp.switch_window(windowId=view)
        image = pixels(mcp.screenshot())
        assert (image.size, corners(image)) == ((600, 400), (BLUE, YELLOW))

    def test_a_webview_alone_and_in_its_host(self, mcp):
        window = open_window(mcp)
        embed = """
            document.body.innerHTML = '<webview src="index.html#long" style="width:300px;height:200px">';
            const view = document.querySelector('webview');
            await new Promise((done) => view.addEventListener('did-finish-load', done));
            return view.getWebContentsId();"""
        guest = mcp.js(embed, windowId=window)
        image = pixels(mcp.screenshot(windowId=guest))
        assert (image.height, corners(image)) == (3000, (RED, LIME))
        assert area(pixels(mcp.screenshot(windowId=window)), MAGENTA) == 2400

    @pytest.mark.parametrize("zoom", [1, 1.5])
    def test_an_element(self, mcp, zoom):
        window = open_window(mcp, hash="long", zoom=zoom)
        image = pixels(mcp.screenshot(windowId=window, selector="#last"))
        assert image.size == (60 * zoom, 40 * zoom) and area(image, LIME) >= 59 * 39 * zoom**2
        body = pixels(mcp.screenshot(windowId=window, selector="body"))
        assert (body.height, corners(body)) == (3000 * zoom, (RED, LIME))
        mcp.js("last.hidden = true", windowId=window)
        assert mcp.fails("screenshot", windowId=window, selector="#last")["reason"] == "not_visible"
        assert (
            mcp.fails("screenshot", windowId=window, selector="#none", timeoutMs=300)["reason"] == "no_match"
        )

    def test_annotate_draws_refs_that_work(self, mcp):
        window = open_window(mcp, zoom=1.5)
        plain = mcp.screenshot(windowId=window)
        marked = mcp.screenshot(windowId=window, annotate=True)
        ref = int(marked["refs"].partition("]")[0][1:])
        assert mcp.get_text(ref=ref)["text"] == "Save"
        box = mcp.js(
            "return document.querySelector('button').getBoundingClientRect().toJSON()", windowId=window
        )
        on_frame = (round(box["left"] * 1.5), round((box["top"] + box["height"] / 2) * 1.5))
        assert pixels(marked).getpixel(on_frame) != pixels(plain).getpixel(on_frame)
        assert pixels(mcp.screenshot(windowId=window)).tobytes() == pixels(plain).tobytes()

    def test_compare_to(self, mcp, folder):
        window = open_window(mcp)
        before = mcp.screenshot(windowId=window, name="before")["path"]
        same = mcp.screenshot(windowId=window, compareTo=before)
        assert (same["changedShare"], same["changedBoxes"]) == (0, [])
        mcp.js("middle.style.background = 'blue'; last.style.width = '61px'", windowId=window)
        changed = mcp.screenshot(windowId=window, compareTo=before)
        boxes = [tuple(box.values()) for box in changed["changedBoxes"]]
        assert boxes == [(120, 100, 60, 40), (539, 360, 1, 40)]
        assert changed["changedShare"] == pytest.approx(2440 / 240_000, rel=0.001)
        assert area(Image.open(changed["diffPath"]), RED) == 2440
        assert (
            "sizes differ" in mcp.screenshot(windowId=window, selector="#first", compareTo=before)["notes"][0]
        )
        assert mcp.fails("screenshot", compareTo=str(folder / "none.png"))["code"] == "FILE_NOT_FOUND"
        assert mcp.fails("screenshot", compareTo=str(folder / "holiday.png"))["code"] == "BAD_ARGUMENT"

    def test_a_blank_picture_is_never_plain_success(self, mcp):
        window = open_window(mcp)
        mcp.js("document.body.innerHTML = ''", windowId=window)
        assert "one colour" in mcp.screenshot(windowId=window)["notes"][0]
        mcp.js("document.body.innerHTML = '<p style=color:white>Inbox'", windowId=window)
        failure = mcp.fails("screenshot", windowId=window)
        assert failure["reason"] == "blank_picture" and "Inbox" in failure["error"]

    def test_a_busy_page_gives_its_last_frame(self, mcp):
        window = open_window(mcp, zoom=1.25)
        mcp.screenshot(windowId=window)
        mcp.js("setTimeout(() => { for (;;); })", windowId=window)
        result = eventually(lambda: "notes" in (shot := mcp.screenshot(windowId=window)) and shot)
        assert corners(pixels(result)) == (RED, LIME) and "busy" in result["notes"][0]

    def test_a_page_held_by_a_dialog_gives_its_last_frame(self, mcp):
        window = open_window(mcp)
        mcp.screenshot(windowId=window)
        assert mcp.fails("eval_renderer", js="confirm('Sure?')", windowId=window)["reason"] == "dialog_open"
        result = mcp.screenshot(windowId=window)
        assert corners(pixels(result)) == (RED, LIME) and "last frame" in result["notes"][0]


@pytest.mark.parametrize("lane", ["main", "older"])
def test_a_high_density_display(mcp, lane):
    mcp.start(APP, lane, args=["--force-device-scale-factor=2"])
    window = open_window(mcp, hash="long")
    mcp.main(
        f"await addView({OWNER}.contentView, 'blue', {{x: 300, y: 100, width: 100, height: 100}})", arg=window
    )
    result = mcp.screenshot(windowId=window)
    image = pixels(result)
    assert (image.height, result["pixelRatio"], corners(image)) == (6000, 2, (RED, LIME))
    assert [image.getpixel(at) for at in ((799, 399), (801, 399))] == [BLUE, (255, 255, 255)]


def test_without_the_main_agent(mcp, tmp_path):
    with without_agent(mcp, APP, tmp_path):
        eventually(lambda: mcp.js("return document.readyState") == "complete")
        mcp.js("document.body.style.height = '3000px'")
        image = pixels(mcp.screenshot())
        assert (image.height, corners(image)) == (3000, (RED, LIME))
        assert pixels(mcp.screenshot(selector="#middle")).getcolors() == [(2400, MAGENTA)]


def test_the_picture_comes_inline_when_no_disk_takes_it(mcp, tmp_path):
    (tmp_path / "file").touch()
    mcp.start(APP, screenshotsDir=str(tmp_path / "file" / "shots"))
    spare = Path(mcp.screenshot()["path"]).parent
    # The temporary folder that stood in now fails as well.
    for file in spare.iterdir():
        file.unlink()
    spare.rmdir()
    spare.touch()
    try:
        assert mcp.screenshot()["path"] is None
        picture = mcp.raw("screenshot").content[1]
    finally:
        spare.unlink()
    assert corners(Image.open(io.BytesIO(base64.b64decode(picture.data))).convert("RGB")) == (RED, LIME)
