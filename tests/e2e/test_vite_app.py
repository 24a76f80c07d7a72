"""An app of many files, with several drags on one page: minified by Vite, and from its dev server."""

import subprocess
from functools import partial
from pathlib import Path

import pytest

from support.client import FIXTURES, eventually
from support.places import place_in

STUDIO = FIXTURES / "studio"


place = partial(place_in, "studio")


@pytest.fixture(scope="module")
def dev_server():
    command = ["node", str(STUDIO / "serve.mjs")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()


@pytest.fixture(scope="module", params=["built", "served"])
def mode(request):
    return request.param


@pytest.fixture(scope="module")
def app(mcp, dev_server, mode):
    env = {"STUDIO_SERVER": dev_server} if mode == "served" else {}
    mcp.start("studio", args=["--js-flags=--expose-gc"], env=env)
    mcp.wait_for(js="return document.querySelectorAll('#card, #note').length === 2", timeoutMs=60_000)
    # This takes the modules' text, and their inline maps with it, out of the page's cache.
    mcp.js("for (let n = 0; n < 3; n++) await gc({ type: 'major', execution: 'async' })")
    return mcp


def test_a_stack_is_mapped_after_a_garbage_collection(app):
    app.js(
        """const { setPointerCapture } = Element.prototype;
        Element.prototype.setPointerCapture = () => {
          Element.prototype.setPointerCapture = setPointerCapture;
          console.error(new Error("traced"));
        };"""
    )
    app.click(selector="#treble")
    line = place("Fader.vue", "@pointerdown")
    eventually(lambda: line in str(app.console_logs(match="traced")["entries"]))


@pytest.mark.parametrize(
    ("handle", "verdict", "told", "line", "innocent"),
    [
        ("#outline", "clamped", "`maxWidth: 260`", ("config.js", "maxWidth"), "useWidth.ts"),
        ("#toolbox", "no_handler", "`disableDragging=true`", ("Workspace.jsx", "<Floating"), "Card.jsx"),
        ("#card", "no_handler", "`disabled: true`", ("Card.jsx", "disabled:"), "Floating.jsx"),
        ("#treble", "no_handler", "`Fader`", ("Mixer.vue", 'name="treble"'), "Note.vue"),
        ("#note", "no_handler", "asks the app's `disabled`", ("Note.vue", "disabled:"), "Fader.vue"),
    ],
)
def test_a_drag_names_its_own_line_and_no_neighbours(app, handle, verdict, told, line, innocent):
    found = app.drag(selector=handle, dx=150)["diagnosis"]
    assert found["verdict"] == verdict, found
    assert f"{told} ({place(*line)})" in found["summary"]
    assert innocent not in found["summary"] and "react-refresh" not in str(found)


def test_a_library_that_hears_every_drag_is_not_named_for_another_widgets(app):
    found = app.drag(selector="#volume", dx=150)["diagnosis"]
    assert found["verdict"] == "clamped"
    assert "Note.vue" not in found["summary"]


@pytest.mark.parametrize(
    ("selector", "name", "file", "used"),
    [
        ("#inspector", "Dock", "Dock.jsx", ("Workspace.jsx", '"inspector"')),
        ("#volume", "Fader", "Fader.vue", ("Mixer.vue", 'name="volume"')),
        ("#treble", "Fader", "Fader.vue", ("Mixer.vue", 'name="treble"')),
        ("#note", "Note", "Note.vue", ("Mixer.vue", "<Note")),
    ],
)
def test_a_component_has_its_own_name_file_and_use(app, selector, name, file, used):
    found = app.component_inspect(selector=selector)
    assert (found["name"], Path(found["source"]["file"]).name) == (name, file)
    assert found["usedAt"] == place(*used)


def test_vue_state_that_a_build_hides_is_said_to_be_unread(app, mode):
    found = app.component_inspect(selector="#note")
    if mode == "served":
        assert "sheet" in found["state"]
    else:
        assert found.get("state") is None and "could not be read" in found["note"]


def test_a_minified_component_has_the_name_that_it_is_written_with(app):
    found = app.component_inspect(selector="#outline")
    assert (found["name"], Path(found["source"]["file"]).name) == ("Dock", "Dock.jsx")
    assert "Workspace" in [owner["name"] for owner in found["owners"]]


def test_a_rule_of_a_style_block_has_the_line_of_its_file(app, mode):
    summary = app.drag(selector="#inspector", dx=150)["diagnosis"]["summary"]
    # Vite's build makes no map of its style sheet.
    cited = place("Mixer.vue", "max-width") if mode == "served" else "index-"
    assert f"`max-width: 230px` ({cited}" in summary
