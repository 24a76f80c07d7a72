"""The Python API."""

import asyncio
import inspect
import re
import subprocess
import sys
import threading

import psutil
import pytest

import electroscope
from electroscope.features import TOOLS
from support.client import FIXTURES, OFFLINE, ROOT, electron, environment
from support.rpc import NOTES

pytestmark = pytest.mark.usefixtures("no_display")


def notes(folder):
    return electroscope.launch(
        NOTES, executable_path=electron(), args=OFFLINE, user_data_dir="temp", cwd=folder
    )


def python(folder, *words):
    return subprocess.run(
        [sys.executable, *words], cwd=folder, env=environment(), capture_output=True, text=True
    )


def test_blocking(tmp_path):
    with pytest.raises(ZeroDivisionError), notes(tmp_path) as app:
        process = psutil.Process(app.started.pid)
        app.click(selector="#note-3")
        app.click(selector="#save", position={"x": 3, "y": 3}, timeout_ms=9000)
        electroscope.expect(lambda: app.get_text(selector="#status").text, "Saved")
        with pytest.raises(AssertionError, match="Expected 'Lost', but it was still 'Saved'"):
            electroscope.expect(lambda: app.get_text(selector="#status").text, "Lost", timeout_ms=0)

        assert app.windows_list().windows[0].window_id == app.started.window_id
        assert len(app.eval_renderer(js="return 'x'.repeat(100000)").value) == 100_000
        assert app.set_input_files(selector="#file-input", files=(NOTES / "README.md",)).files == [
            str(NOTES / "README.md")
        ]
        assert app.call("screenshot", inline=True).pictures[0].data
        width = app.get_bbox(selector="#sidebar").box.width
        handle = app.get_bbox(selector="#sidebar-splitter").box
        app.drag(from_={"x": handle.x + handle.width / 2, "y": 200}, dx=30)
        assert app.get_bbox(selector="#sidebar").box.width == width + 30

        with pytest.raises(electroscope.ToolError) as failed:
            app.wait_for_selector(selector="#never", timeout_ms=200)
        error = failed.value
        assert (error.code, error.reason, error.details["requestedMs"]) == ("TIMEOUT", "no_match", 200)
        raise ZeroDivisionError

    assert not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    assert "electroscope" not in [thread.name for thread in threading.enumerate()]
    with pytest.raises(electroscope.ToolError, match="closed"):
        app.info()


def test_async_gives_the_playwright_page(tmp_path):
    async def scenario():
        async with notes(tmp_path) as app:
            page = await app.page()
            async with page.expect_console_message(lambda message: message.text == "heard"):
                await app.eval_renderer(js="console.log('heard')")
            waiting = asyncio.create_task(app.wait_for(js="return document.querySelector('#search').value"))
            await page.locator("#search").fill("by Playwright")
            assert (await waiting).value == "by Playwright"
            with pytest.raises(electroscope.ToolError, match="no_window"):
                await app.page(99)
            with pytest.raises(electroscope.ToolError, match="Window 2 did not load"):
                await app.wait_for_window(2, timeout_ms=50)
            await app.eval_renderer(
                js="setTimeout(() => document.querySelector('#open-settings').click(), 200)"
            )
            await app.wait_for_window(2)
            assert await (await app.page(2)).title() == "Settings"
        assert page.is_closed()

    asyncio.run(scenario())


def test_listeners_on_the_playwright_page_get_dialogs_and_downloads(tmp_path):
    async def scenario():
        launching = electroscope.launch(
            FIXTURES / "quirks/dialogs",
            executable_path=electron(),
            args=OFFLINE,
            user_data_dir="temp",
            cwd=tmp_path,
        )
        async with launching as app:
            page = await app.page()
            # With no listener, a dialog waits for dialog_handler as ever.
            assert (await app.click(selector="#do-confirm")).effects.dialog.state == "open"
            assert (await app.dialog_handler()).answered.state == "accepted"

            heard = []

            async def answer(dialog):
                heard.append(dialog.message)
                await (dialog.dismiss() if dialog.message == "No?" else dialog.accept())

            page.on("dialog", answer)
            assert await page.evaluate("[alert('Look'), confirm('No?'), confirm('Yes?')]") == [
                None,
                False,
                True,
            ]
            assert heard == ["Look", "No?", "Yes?"]

            for chosen in (None, tmp_path / "chosen.txt"):
                if chosen:
                    await app.dialog_handler(file_paths=[chosen])
                async with page.expect_download() as begun:
                    await page.click("#download")
                download = await begun.value
                assert download.suggested_filename == "notes.txt"
                await download.save_as(tmp_path / "copy.txt")
                assert {file.read_text() for file in (tmp_path / "copy.txt", chosen) if file} == {
                    "three notes"
                }

    asyncio.run(scenario())


def test_a_launch_that_fails_raises_and_leaves_nothing(tmp_path):
    with pytest.raises(electroscope.ToolError) as failed, electroscope.launch(tmp_path / "absent.js"):
        pass
    assert failed.value.code == "FILE_NOT_FOUND"
    assert "electroscope" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize("kind", ["App", "AsyncApp"])
def test_each_tool_is_a_method_with_snake_case_keywords(kind):
    for name, tool in TOOLS.items():
        method = getattr(getattr(electroscope, kind), name)
        signature = inspect.signature(method)
        assert method.__doc__ == tool.description and signature.return_annotation is tool.result
        assert all(re.fullmatch("[a-z0-9_]+", keyword) for keyword in signature.parameters)


def test_importing_the_package_and_its_plugin_is_light(tmp_path):
    loaded = python(
        tmp_path, "-c", "import sys, electroscope.pytest_plugin; print(*sys.modules)"
    ).stdout.split()
    assert "electroscope" in loaded and not {"playwright", "pydantic", "mcp"} & set(loaded)


def test_the_type_stub_is_fresh():
    done = python(ROOT, "scripts/stubs.py", "--check")
    assert done.returncode == 0, done.stderr


def test_a_type_checker_knows_the_methods(tmp_path):
    (tmp_path / "use.py").write_text(
        "import pathlib, electroscope\n"
        "with electroscope.launch(pathlib.Path('main.js'), args=['-x']) as app:\n"
        "    text: str | None = app.get_text(selector='#a', timeout_ms=1).text\n"
        "    app.click(selctor='#a')\n"
        "async def use() -> None:\n"
        "    async with electroscope.launch('main.js') as app:\n"
        "        count: str = (await app.exists(ref=1)).count\n"
    )
    # Found as an installed package is, through py.typed. Playwright's own types would take most of the time.
    (tmp_path / "mypy.ini").write_text(
        "[mypy]\nstrict = True\n[mypy-playwright.*,PIL.*,websockets.*]\nfollow_imports = skip\n"
    )
    errors = re.findall(
        r"use\.py:(\d+): error: .*\[([\w-]+)\]", python(tmp_path, "-m", "mypy", "use.py").stdout
    )
    assert errors == [("4", "call-arg"), ("7", "assignment")]
