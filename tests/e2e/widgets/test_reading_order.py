"""A snapshot reads as the page does. Chromium's accessibility tree is the oracle for roles and names."""

import json
import re

import pytest

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
STYLE = """.star::before { content: "Starred " } .unit::after { content: " " attr(data-unit) }
  .icon::before { content: "x" / "Close" } .loud { text-transform: uppercase }"""
NAMED = f"""
<header><nav aria-label="Top"><a href="#a">Home <b>page</b></a></nav></header>
<main><header>Not a banner</header>
<section aria-labelledby="t"><h2 id="t">Notes <small>(3)</small></h2></section><section>Unnamed</section>
<button><span aria-hidden="true">delete</span> Remove <span hidden>never</span></button>
<button><svg width=9 height=9><title>Search</title></svg></button>
<button title="Settings"></button><button aria-label=" " title="Tip">Text wins</button>
<button><span title="Inner tip" role=img></span></button>
<button class=star>note</button><button class=unit data-unit=px>12</button><button class=icon></button>
<button class=loud>shout</button><button><div>Two</div><div>blocks</div></button><button>a<br>b</button>
<button>un<b>broken</b></button><button>Seen<span style="visibility:hidden"> unseen</span></button>
<button id=del aria-label=Delete aria-labelledby="del file"></button><span id=file>a.txt</span>
<button aria-labelledby=secret></button><span id=secret hidden>Hidden <b>label</b></span>
<button aria-labelledby=pic></button><span id=pic><img alt="Pictured" src="{PIXEL}"> label</span>
<output aria-label=Sum></output><button aria-labelledby=missing>Fallback</button>
<button role=presentation>Still a button</button>
<div role="bogus switch" aria-checked=true>Wi-Fi</div><div role=BUTTON>Upper</div>
<a href="#b"><img alt="Logo" src="{PIXEL}"> Acme</a><img alt="" src="{PIXEL}">
<img title="Tipped" src="{PIXEL}">
<form aria-label=Order><fieldset><legend>Size</legend>
<label><input type=radio> Small</label><label for=q>How</label>
<input id=q type=number><label for=q>many</label>
<label><input type=checkbox> Flash <input value=3 aria-label=Times> times</label>
<label><input type=checkbox> Every <select aria-label=Unit><option>day<option selected>week</select></label>
<input placeholder=Find type=search><input title=Titled placeholder=Hinted><input type=submit>
<input type=reset>
<input type=button value=Go><input type=image alt=Send src="{PIXEL}"><input type=file aria-label=Upload>
<input list=l aria-label=City><datalist id=l><option>Oslo</datalist><input type=range aria-label=Volume>
<label>Notes <textarea>typed</textarea></label><label>Done <progress value=1 max=2></progress></label>
<select size=3 aria-label=Fruit><optgroup label=Sweet><option>Fig</optgroup></select>
</fieldset></form>
<table><caption>Prices</caption><tr><th>Item<th>Cost<tr><th>Tea<td>3 <b>EUR</b>
<tr><th scope=row>Jam<td></table>
<table role=presentation><tr><td>Layout</table><ul role=none><li>No item</ul>
<table role=grid aria-label=Sheet><tr><td>A1</table>
<ul role=tree aria-label=Files><li role=treeitem>src<ul role=group><li role=treeitem>a.js</ul></ul>
<div role=tablist><div role=tab>One <span aria-label="2 unread">2</span></div></div>
<div role=menu aria-label=Edit><div role=menuitem>Copy <kbd>Ctrl+C</kbd></div></div>
<dl><dt>Term<dd><p>Meaning</dl><hr><figure aria-label=Chart><p>Bars</figure><search></search>
<dialog open aria-labelledby=t></dialog><aside aria-label=Tips></aside>
<span id=host><b>slotted</b></span></main><footer><p>End</footer>"""
# What only marks up text, and what lies in a closed select, has no line.
UNLISTED = {"WebArea", "text", "generic", "caption", "Legend", "rowgroup", "sectionheader", "DescriptionList"}


def show(app, html):
    app.main("await electron.webContents.fromId(1).loadURL('data:text/html;charset=utf-8,<!doctype html>')")
    app.js("document.body.innerHTML = arg", arg=html)


def lines(app, **args):
    return re.sub(r"\[\d+\] ", "", app.snapshot(**args)["snapshot"]).splitlines()


def chromiums(node):
    if node["role"] not in UNLISTED:
        yield {"image": "img"}.get(node["role"], node["role"]), " ".join(node["name"].split())
    if node["role"] not in ("combobox", "button", "image"):
        for child in node.get("children", []):
            yield from chromiums(child)


@pytest.mark.parametrize("lane", ["main", "older"])
def test_roles_and_names_are_chromiums(mcp, lane):
    mcp.start("quirks/widgets", lane)
    show(mcp, f"<style>{STYLE}</style>{NAMED}")
    mcp.js("host.attachShadow({mode: 'open'}).innerHTML = '<button>Is <slot></slot></button>'")
    found = re.findall(r'^ *(\w+)(?: ("(?:[^"\\]|\\.)*"))?', "\n".join(lines(mcp)), re.MULTILINE)
    ours = [(role, json.loads(name or '""')) for role, name in found if role != "text"]
    theirs = list(chromiums(mcp.accessibility_snapshot()["snapshot"]))
    # A picture within a button is a line of ours, and a part of the button's name to both.
    assert [one for one in ours if one not in (("img", "Search"), ("img", "Inner tip"))] == theirs


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "<p>This will <b>not</b> delete <span>3</span> fi<i>les</i></p>",
            ['text "This will not delete 3 files"'],
        ),
        (
            "<p>Read <a href=#t>the terms</a> before<br>you pay</p>",
            ['text "Read"', 'link "the terms"', 'text "before you pay"'],
        ),
        ("<div>Before<div>inside</div>after</div>", ['text "Before"', 'text "inside"', 'text "after"']),
        (
            "<li>Buy <em>no</em> milk <button>Done</button> today",
            ['listitem "Buy no milk"', '  button "Done"', '  text "today"'],
        ),
        ("<p>Kept<s hidden> not</s><u style='visibility:hidden'> nor</u></p>", ['text "Kept"']),
        (
            "<span style='margin:4px'>File</span><span style='margin:4px'>Edit</span>",
            ['text "File"', 'text "Edit"'],
        ),
        (
            "<button aria-label=Inbox><i aria-hidden=true>mail</i> <p>3</button>",
            ['button "Inbox"', '  text "3"'],
        ),
        ("<a href='https://a.test/docs'><svg></svg></a>", ['link href="https://a.test/docs"']),
        (
            "<table><tr><td>Tea<td><button>Buy</button></table>",
            ["table", "  row", '    cell "Tea"', '    button "Buy"'],
        ),
        ("<li id=files><i></i><b hidden>Files</b>", ['listitem "li#files"']),
        (
            "<div draggable=true onclick=0>a.js</div><div draggable=true>b.js</div>",
            ['clickable "a.js" draggable', 'handle "b.js"'],
        ),
        ("<p style='-webkit-text-security:disc'>pin</p>", ['text "•••"']),
        ("<details><summary>More</summary>Unseen</details>", ["group", '  button "More" collapsed']),
    ],
)
def test_text_reads_in_its_own_order(app, html, expected):
    show(app, html)
    assert lines(app) == expected


def test_a_texts_ref_is_the_innermost_element_around_it(app):
    show(app, "<p><b id=one>Alone</b></p><div><span id=two><b>Both</b> <i>words</i></span></div>")
    refs = map(int, re.findall(r"\[(\d+)\]", app.snapshot()["snapshot"]))
    assert [app.get_attribute(ref=ref, name="id")["value"] for ref in refs] == ["one", "two"]


@pytest.mark.parametrize("opening", ["ask.showModal()", "ask.show(); page.inert = true; yes.focus()"])
def test_a_diff_after_a_modal_opens_is_about_the_modal(app, opening):
    buttons = "<button>Row</button>" * 50
    show(
        app,
        f"<div id=page>{buttons}</div><dialog id=ask><p>Delete <b>all</b>?</p><button id=yes>Yes</button>",
    )
    app.js("page.firstChild.focus()")
    app.snapshot()
    app.js(opening)
    reply = app.snapshot(diff=True)
    dialog, *rest = re.sub(r"\[\d+\] ", "", reply["snapshot"]).splitlines()
    assert dialog.startswith("+ dialog") and rest == ['+ text "Delete all?"', '+ button "Yes" focused']
    assert reply["hint"] == "50 other elements are now inert."


def test_every_tool_reaches_an_element_500_deep(app):
    show(app, "<style>button { color: red }</style>")
    app.js("""
        let parent = document.body;
        for (let level = 0; level < 500; level++) {
            parent = parent.appendChild(document.createElement('div'));
            parent.role = 'group';
        }
        parent.innerHTML = '<button onclick="this.append(1)">Deep</button><input>';""")
    [ref] = map(int, re.findall(r'\[(\d+)\] button "Deep"', app.snapshot(query="Deep")["snapshot"]))
    for only in (True, False):
        assert '"Deep"' in json.dumps(app.accessibility_snapshot(interestingOnly=only))
    assert app.accessibility_snapshot(root="button")["snapshot"] == {"role": "button", "name": "Deep"}
    assert (
        app.click(ref=ref)["effects"]["changed"]
        and app.type(selector="input", text="a")["effects"]["changed"]
    )
    assert app.get_text(selector="div")["text"] == "Deep1"
    assert "red" in str(app.get_computed_style(ref=ref, properties=["color"], explain=True)["rules"])
    assert app.screenshot(annotate=True)["refs"] and app.js("return document.body")
