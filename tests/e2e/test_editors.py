"""Monaco, CodeMirror, ProseMirror and xterm, as their makers publish them."""

import pytest

from support.client import eventually

CODE = ["monaco", "monaco-textarea", "codemirror"]
EDITORS = [*CODE, "prosemirror"]
TEXT = 'if (a) {\n    say("<b>é я 😀" -- [1]);\n\n  }'
ROOTS = ".monaco-editor, .cm-editor, .ProseMirror, .xterm"
LONG = "\n".join(f"line {number}" for number in range(400))
PATIENT = {"timeoutMs": 30_000}


@pytest.fixture(scope="module", autouse=True)
def app(mcp):
    mcp.start("editors", timeoutMs=90_000)
    mcp.wait_for(js="return globalThis.editors", **PATIENT)


def put(mcp, name, text):
    mcp.js("await editors[arg[0]].set(arg[1])", arg=[name, text], **PATIENT)


def comes_to_hold(mcp, name, text):
    mcp.call("wait_for", js="return editors[arg[0]].get() === arg[1]", arg=[name, text], timeoutMs=10_000)
    assert mcp.js("return editors[arg].get()", arg=name) == text


@pytest.mark.parametrize("name", [*EDITORS, "bare"])
def test_type_replaces_the_whole_text_exactly(mcp, name):
    put(mcp, name, LONG)
    typed = mcp.type(selector=f"#{name}", text=TEXT.replace("\n", "\r\n"), **PATIENT)
    comes_to_hold(mcp, name, TEXT)
    assert "warning" not in typed and typed["effects"]["changed"] is (name != "bare")
    assert mcp.get_text(selector=f"#{name}", rendered=True) == {"ok": True, "exists": True, "text": TEXT}
    field = "#bare" if name == "bare" else f"#{name} :is([role=textbox], [contenteditable])"
    assert "say" not in mcp.type(selector=field, text="(", **PATIENT)["target"]
    comes_to_hold(mcp, name, "(")
    assert mcp.clear_input(selector=field, **PATIENT)["effects"]["changed"] is (name != "bare")
    comes_to_hold(mcp, name, "")


def test_type_says_when_an_editor_has_not_taken_the_text(mcp):
    put(mcp, "monaco", "kept")
    mcp.js("editors.monaco.lock(true)")
    try:
        assert "read-only" in mcp.type(selector="#monaco", text="new", **PATIENT)["warning"]
    finally:
        mcp.js("editors.monaco.lock(false)")


def test_a_terminal_gets_text_and_no_shortcut(mcp):
    put(mcp, "xterm", "")
    assert "Enter" in mcp.type(selector="#xterm", text="ls  -l\n", **PATIENT)["warning"]
    mcp.keyboard_type(text="я é\r\n😀", focusSelector="#xterm textarea", **PATIENT)
    comes_to_hold(mcp, "xterm", "ls  -l\nя é\n😀")
    eventually(lambda: mcp.get_text(selector="#xterm", rendered=True)["text"] == "ls  -l\nя é\n😀")


@pytest.mark.parametrize("name", [*EDITORS, "xterm", "plain"])
def test_text_is_pasted_verbatim_or_composed(mcp, name):
    put(mcp, name, "")
    mcp.js("""window.seen = [];
        for (const type of ['paste', 'compositionstart', 'compositionend'])
            addEventListener(type, window.note ??= (event) => seen.push(event.type), true)""")
    text = TEXT.replace("\n\n", "\n")
    pasted = mcp.keyboard_type(text=text, mode="paste", focusSelector=f"#{name}", **PATIENT)
    comes_to_hold(mcp, name, text)
    assert "clipboard" not in pasted["effects"].get("page", [])
    mcp.keyboard_type(text="日本語", mode="ime", **PATIENT)
    comes_to_hold(mcp, name, text + "日本語")
    # An EditContext gets the composition's events in place of the element.
    if name in ("plain", "xterm", "monaco-textarea"):
        assert mcp.js("return seen") == ["paste", "compositionstart", "compositionend"]


@pytest.mark.parametrize(
    ("copy", "real"),
    [
        ("clipboard.clear()", True),
        ("clipboard.write({text: 'mine', html: '<i>mine</i>', image})", True),
        ("clipboard.writeBuffer('application/x-mine', Buffer.from('mine'))", False),
    ],
)
def test_a_paste_leaves_the_clipboard_as_it_was(mcp, copy, real):
    read = """const {clipboard} = electron;
        return [clipboard.availableFormats().sort(), clipboard.readText(), clipboard.readHTML(),
            clipboard.readImage().toDataURL(), clipboard.readBuffer('application/x-mine').toString()]"""
    image = "electron.nativeImage.createFromBitmap(Buffer.alloc(16, 255), {width: 2, height: 2})"
    mcp.main(f"const {{clipboard}} = electron, image = {image}; {copy}")
    before = mcp.main(read)
    put(mcp, "plain", "")
    mcp.js("plain.onpaste = (event) => { window.real = event.isTrusted }")
    mcp.keyboard_type(text="a\r\nb", mode="paste", focusSelector="#plain", **PATIENT)
    assert mcp.js("return [plain.value, real]") == ["a\nb", real]
    assert mcp.main(read) == before


def test_a_password_is_never_on_the_clipboard(mcp):
    mcp.js("password.onpaste = (event) => { window.real = event.isTrusted }")
    mcp.keyboard_type(text="hunter2", mode="paste", focusSelector="#password", **PATIENT)
    assert mcp.js("return [password.value, real]") == ["hunter2", False]


@pytest.mark.parametrize("name", [*EDITORS, "xterm"])
def test_scroll_moves_the_view_and_its_lines_read_in_order(mcp, name):
    def numbers():
        lines = mcp.get_text(selector=f"#{name}", rendered=True)["text"].split("\n")
        return [int(line.removeprefix("line ")) for line in lines if line]

    put(mcp, name, LONG)
    eventually(lambda: mcp.get_text(selector=f"#{name}", rendered=True)["text"].lstrip().startswith("line "))
    before = mcp.js("return editors[arg].top()", arg=name)
    scrolled = mcp.scroll(selector=f"#{name}", dy=-100 if name == "xterm" else 100, **PATIENT)
    assert scrolled.get("wheel", False) is (name not in ("codemirror", "prosemirror"))
    moved = eventually(lambda: mcp.js("return editors[arg].top()", arg=name) - before)
    assert moved < 0 if name == "xterm" else moved == 100
    assert (shown := numbers()) == list(range(shown[0], shown[-1] + 1))
    assert ("hint" in mcp.get_text(selector=f"#{name}", rendered=True)) is (name in CODE)
    assert "rendered: true" in mcp.get_text(selector=f"#{name} >> {ROOTS}")["hint"]


def test_every_key_event_names_a_real_key(mcp):
    put(mcp, "plain", "")
    mcp.main("electron.clipboard.writeText('mine')")
    mcp.js("window.keys = []; plain.onkeydown = (event) => keys.push([event.code, event.keyCode])")
    mcp.keyboard_type(text="Йάéß", focusSelector="#plain", **PATIENT)
    mcp.keyboard_type(text="!", mode="paste", **PATIENT)
    keys = [["KeyQ", 81], ["KeyA", 65], ["KeyE", 69], ["IntlBackslash", 226], ["ControlLeft", 17]]
    assert mcp.js("return [plain.value, keys]") == ["Йάéß!", keys]


def test_a_terminal_gets_letters_of_any_script_once(mcp):
    put(mcp, "xterm", "")
    assert mcp.keyboard_type(text="мир é中", focusSelector="#xterm", **PATIENT)["target"].startswith(
        "textbox"
    )
    comes_to_hold(mcp, "xterm", "мир é中")
