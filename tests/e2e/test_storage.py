"""Cookies, local and session storage, and IndexedDB."""

import json

import pytest


@pytest.fixture(scope="module")
def site(mcp):
    """Two windows on one site, each in a partition of its own. The first window is at a file: address."""
    mcp.start("quirks/scene")
    url = mcp.main("return scene.url")
    opened = [mcp.main(f"return scene.open('{url}/index.html', {{partition: '{name}'}})") for name in "ab"]
    return url, *opened


def values(reply):
    return {item["key"]: item["value"] for item in reply["items"]}


def test_cookies_are_the_partitions_own_and_masked(mcp, site):
    _, one, other = site
    sent = "return (await fetch('/echo')).text()"
    mcp.js("await fetch('/login')", windowId=one)
    [cookie] = mcp.storage(kind="cookies", windowId=one)["items"]
    assert (cookie["key"], cookie["value"], cookie["httpOnly"]) == ("who", "***", True)
    assert values(mcp.storage(kind="cookies", windowId=one, reveal=True)) == {"who": "ada-lovelace-1815"}
    assert mcp.storage(kind="cookies", windowId=other)["items"] == []

    given = {"who": "grace-hopper-1906", "n": {"value": 5, "sameSite": "strict"}}
    number, who = mcp.storage(kind="cookies", windowId=one, set=given)["items"]
    assert who == cookie and number["sameSite"] == "Strict"
    assert sorted(mcp.js(sent, windowId=one).split("; ")) == ["n=5", "who=grace-hopper-1906"]
    assert "grace-hopper" not in (mcp.folder / ".electron-driver" / "driver.log").read_text()

    assert mcp.storage(kind="cookies", windowId=one, remove=["who", "absent"])["removed"] == 1
    assert mcp.js(sent, windowId=one) == "n=5"
    assert mcp.fails("storage", kind="cookies", windowId=one, set={"a": "b;c"})["reason"] == "not_stored"


def test_a_page_on_no_site_lists_the_cookies_of_all(mcp, site):
    assert "url" in mcp.fails("storage", kind="cookies", set={"a": "1"})["hint"]
    mcp.storage(kind="cookies", url=site[0], set={"a": "1"})
    assert "127.0.0.1" in mcp.storage(kind="cookies", url="localhost", set={"b": "2"})["hint"]
    assert mcp.main("return (await require('electron').session.defaultSession.cookies.get({})).length") == 2
    assert [one["domain"] for one in mcp.storage(kind="cookies")["items"]] == ["127.0.0.1", "localhost"]
    assert mcp.storage(kind="cookies", remove="*") == {"ok": True, "items": [], "total": 0, "removed": 2}


def test_local_and_session_storage(mcp, site):
    _, one, other = site
    given = {
        "theme": "dark",
        "key": 1,
        "auth.token.v2": "abc",
        "user": {"name": "Ada", "password": "hunter2"},
    }
    shown = values(mcp.storage(kind="localStorage", windowId=one, set=given))
    assert json.loads(shown.pop("user")) == {"name": "Ada", "password": "***"}
    assert shown == {"theme": "dark", "key": "1", "auth.token.v2": "***"}
    assert mcp.js("return JSON.parse(localStorage.user).password", windowId=one) == "hunter2"
    assert values(mcp.storage(kind="local", windowId=one, match="AUTH", reveal=True)) == {
        "auth.token.v2": "abc"
    }
    assert mcp.storage(kind="local", windowId=other)["total"] == 0
    assert values(mcp.storage(kind="session", windowId=one, set={"tab": "2"})) == {"tab": "2"}

    assert mcp.storage(kind="local", windowId=one, remove=["*"], match="theme")["removed"] == 1

    mcp.js("for (let n = 0; n < 80; n++) localStorage['row' + n] = 'x'.repeat(1000)", windowId=one)
    many = mcp.storage(kind="local", windowId=one, match="row")
    assert (many["total"], len(many["items"])) == (80, 50) and "truncated" not in many
    assert len(values(mcp.storage(kind="local", windowId=one, match="row1"))["row1"]) == 1000


def test_indexeddb(mcp, site):
    def use(**args):
        return mcp.call("storage", kind="indexeddb", windowId=site[1], **args)

    assert use(set={"notes/drafts/1": {}})["reason"] == "no_store" and use()["stores"] == {}
    mcp.js("await makeDatabase()", windowId=site[1])
    assert values(use()) == {
        "notes/drafts/7": {"id": 7, "at": "1970-01-01T00:00:00.000Z"},
        "notes/settings/user": {"accessToken": "***", "size": 2},
    }
    changed = use(set={"notes/drafts/8": {"text": "Hi"}, "notes/settings/a/b": 1}, remove=["notes/drafts/7"])
    assert changed["removed"] == 1 and changed["stores"] == {"notes/drafts": 1, "notes/settings": 2}
    assert values(changed)["notes/drafts/8"] == {"id": 8, "text": "Hi"}

    assert use(set={"notes/drafts/9": {"id": 10}}, remove=["*"])["reason"] == "not_stored"
    assert use()["total"] == 3
    assert list(values(use(remove=["notes/settings/*"]))) == ["notes/drafts/8"]
    # No connection of ours is left to block it.
    mcp.js("await new Promise((r) => (indexedDB.deleteDatabase('notes').onsuccess = r))", windowId=site[1])


def test_a_page_with_no_origin_says_so(mcp, site):
    window = mcp.main("return scene.open('data:text/html,Hi')")
    for kind in ("local", "indexeddb"):
        assert mcp.fails("storage", kind=kind, windowId=window)["reason"] == "no_storage"
