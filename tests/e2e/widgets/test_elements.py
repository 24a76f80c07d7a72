"""The tools that read, work and wait for an element."""

import pytest

from support.widgets import log, refs


@pytest.mark.parametrize(
    "selector",
    [
        "#pinned",
        "text=Pinned",
        'role=button[name="Pinned"]',
        "//button[@id='pinned']",
        'body >> button:has-text("Pinned")',
    ],
)
def test_every_tool_takes_every_selector(app, selector):
    assert app.exists(selector=selector)["count"] == 1
    assert app.get_text(selector=selector)["text"] == "Pinned"
    assert app.get_attribute(selector=selector, name="id")["value"] == "pinned"
    assert app.get_bbox(selector=selector)["box"]["width"] == 80
    assert app.get_computed_style(selector=selector, properties=["color"])["styles"] == {
        "color": "rgb(1, 2, 3)"
    }
    assert app.elements_list(selector=selector)["elements"][0]["id"] == "pinned"
    assert app.wait_for_selector(selector=selector)["box"]["y"] == 10
    assert app.scroll(selector=selector, dy=5)["exists"]
    assert app.accessibility_snapshot(root=selector)["snapshot"] == {"role": "button", "name": "Pinned"}
    assert app.snapshot(selector=selector)["refCount"] == 1


def test_reads(app):
    assert app.get_text(selector="#spaced", trim=False)["text"] == "  padded  "
    assert app.get_text(selector="#nope") == {"ok": True, "exists": False, "text": None}
    assert app.get_attribute(selector="h1", name="id") == {"ok": True, "exists": True, "value": None}
    assert app.get_bbox(selector="#unseen") == {"ok": True, "exists": True, "box": None}
    listed = app.elements_list(selector="button", limit=4)
    assert listed["count"] == 4 < listed["total"]
    assert listed["elements"][3] | {"box": 0} == {
        "tag": "BUTTON",
        "id": "target",
        "classes": None,
        "text": "Target",
        "box": 0,
        "title": "Aim here",
    }
    assert app.focused_element() == {"ok": True, "focused": False}
    app.click(selector="#name")
    assert app.focused_element()["id"] == "name"


def test_pointer(app):
    app.hover(selector="#target")
    assert log(app) == "hovered"
    app.click(selector="#target", clickCount=2)
    assert log(app) == "button 0 count 2 at middle"
    app.click(selector="#target", button="middle", position={"x": 2, "y": 2})
    assert log(app) == "button 1 count 1 at edge"
    app.click(selector="#under", force=True)
    assert log(app) == "veil"


def test_a_click_waits_for_its_element_to_come_to_rest(app):
    app.js("""const slide = target.animate({translate: ['0', '300px']}, {duration: 1500, fill: 'forwards'});
        target.onclick = () => { window.atRest = slide.playState === 'finished' };
        await slide.ready; await new Promise(requestAnimationFrame)""")
    app.click(selector="#target")
    assert app.js("return window.atRest") is True


def test_a_click_waits_for_an_element_that_a_script_moves(app):
    app.js("""let x = 0;
        const step = () => { target.style.translate = `${++x}px`; if (x < 90) requestAnimationFrame(step) };
        target.onclick = () => { window.clickedAt = x };
        step(); await new Promise(requestAnimationFrame)""")
    app.click(selector="#target", timeoutMs=20_000)
    assert app.js("return window.clickedAt") == 90


@pytest.mark.parametrize("later", ["requestAnimationFrame", "queueMicrotask"])
def test_a_press_comes_after_what_its_hover_sets_off(app, later):
    app.hover(selector="#under", force=True)
    app.js(f"""target.onpointerenter = () => {later}(() => {{ window.lit = true }});
        target.onpointerdown = () => {{ window.wasLit = window.lit }}""")
    app.click(selector="#target")
    assert app.js("return window.wasLit") is True


def test_forms(app):
    app.type(selector="#name", text='{"not": "decoded"}')
    assert app.get_value(selector="#name")["value"] == '{"not": "decoded"}'
    app.js("document.querySelector('#name').maxLength = 3")
    assert '"abc"' in app.type(selector="#name", text="abcdef")["warning"]
    app.clear_input(selector="#name")
    assert app.get_value(selector="#name")["value"] == ""
    app.check(selector="#agree")
    app.check(selector="#agree")
    assert app.js("return agree.checked") is True
    app.uncheck(selector="#agree")
    assert app.js("return agree.checked") is False
    assert app.select_option(selector="#size", label="Small")["selected"] == ["s"]
    assert app.select_option(selector="#size", value="")["selected"] == [""]
    assert app.select_option(selector="#size", index=2)["selected"] == ["l"]
    assert app.select_option(selector="#size", index=0)["selected"] == [""]
    app.js("document.querySelector('#size').multiple = true")
    assert app.select_option(selector="#size", values=["s", "l"])["selected"] == ["s", "l"]
    assert app.select_option(selector="#size", values=[])["selected"] == []


def test_a_field_behind_a_modal_dialog_takes_no_text(app):
    app.js("""document.body.insertAdjacentHTML('beforeend', '<dialog><input id="front"></dialog>');
        document.querySelector('dialog').showModal()""")
    assert app.fails("type", selector="#name", text="secret")["reason"] == "covered"
    assert app.get_value(selector="#front")["value"] == ""
    assert 'button "Pinned" inert' in app.snapshot()["snapshot"]
    app.type(selector="#front", text="fine")


def test_scrolling(app):
    assert app.scroll(selector="#pane", y=100)["after"] == {"x": 0, "y": 100}
    moved = app.scroll(selector="#pane", dy=-30)
    assert (moved["before"]["y"], moved["after"]["y"]) == (100, 70)
    app.scroll_into_view(selector="#deep")
    assert app.js("return pane.scrollTop") > 500


def test_a_view_that_scrolls_by_the_wheel_gets_one(app):
    app.js("""let y = 0; document.body.style.height = '5000px';
        zone.addEventListener('wheel', (event) => { zone.dataset.y = y += event.deltaY })""")
    scrolled = app.scroll(selector="#zone", dy=130)
    assert scrolled["wheel"] and "after" not in scrolled
    assert app.js("return [Math.round(zone.dataset.y), scrollY]") == [130, 0]
    app.js("pane.style.overflow = 'hidden'")
    assert app.scroll(selector="#pane", dy=40)["after"]["y"] == 40


def test_files(app, tmp_path):
    file = tmp_path / "résumé 1.txt"
    file.write_text("hello")
    assert app.set_input_files(selector="#upload", files=[str(file)])["files"] == [str(file)]
    assert app.js("return [await upload.files[0].text(), pathOf(upload.files[0])]") == ["hello", str(file)]
    assert app.fails("set_input_files", selector="#name", files=[str(file)])["reason"] == "not_an_input"
    dropped = app.drop_file(selector="text=Drop here", filePath=str(file))
    assert (dropped["targetTag"], dropped["name"], dropped["accepted"]) == ("DIV", file.name, True)
    assert log(app) == f"{file} text/plain"
    app.drop_file(selector="#zone", filePath=str(file), mimeType="text/markdown")
    assert log(app) == f"{file} text/markdown"
    assert app.drop_file(selector="h1", filePath=str(file))["accepted"] is False


def test_waiting(app):
    assert app.wait(ms=1) == {"ok": True}
    app.js("setTimeout(() => { unseen.hidden = false; window.state = {ready: 'yes'} }, 200)")
    assert app.wait_for(js="return window.state.ready", pollMs=10)["value"] == "yes"
    assert app.wait_for_selector(selector="#unseen")["count"] == 1
    app.js("setTimeout(() => unseen.remove(), 100)")
    assert app.wait_for_selector(selector="#unseen", state="detached")["count"] == 0
    app.js("setTimeout(() => location.href = 'small.html#Next', 100)")
    assert app.wait_for(
        js="await new Promise(r => setTimeout(r, 20)); return document.title === 'Next'", pollMs=0
    )


def test_a_page_that_replaces_built_ins(app):
    app.main("await electron.webContents.fromId(1).loadFile('odd.html')")
    cursor = app.console_logs()["cursor"]
    app.click(selector="text=Odd button")
    assert app.get_text(selector="role=button")["text"] == "Odd clicked"
    assert app.click(ref=refs(app, 'button "Odd clicked"')[0])["ok"]
    assert app.js("return {list: [1, 2]}") == {"list": [1, 2]}
    assert app.console_logs(since=cursor, type="error")["entries"] == []
