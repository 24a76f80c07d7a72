import asyncio
import base64
import json

import pytest

from electroscope.app.sources import Sources, rewrite_places
from electroscope.core.sourcemap import Position, SourceMap

# Line 1: column 1 is a.ts 1:1, column 11 is a.ts 3:5. Line 2: b.ts 2:5.
MAP = {"version": 3, "sources": ["../src/a.ts", "../src/b.ts"], "mappings": "AAAA,UAEI;ACDA"}


def test_lookup():
    source_map = SourceMap(MAP, "app://bundle/dist/x.js.map")
    assert source_map.lookup(1, 10) == Position("app://bundle/src/a.ts", 1, 1)
    assert source_map.lookup(1, 500) == Position("app://bundle/src/a.ts", 3, 5)
    assert source_map.lookup(2, 1) == Position("app://bundle/src/b.ts", 2, 5)
    assert source_map.lookup(3, 1) is None


def test_an_index_map():
    sections = [{"offset": {"line": line, "column": 0}, "map": MAP} for line in (0, 10)]
    assert SourceMap({"sections": sections}, "http://h/d/x.map").lookup(12, 1) == Position(
        "http://h/src/b.ts", 2, 5
    )


@pytest.mark.parametrize(
    "reference",
    ["x.js.map", "data:application/json;base64," + base64.b64encode(json.dumps(MAP).encode()).decode()],
)
def test_stacks_are_rewritten(reference):
    files = {
        "http://h:80/my dist/x.js": f"code\n//# sourceMappingURL={reference}\n",
        "http://h:80/my dist/x.js.map": json.dumps(MAP),
        "http://h/broken.js": "//# sourceMappingURL=none.map",
    }

    async def read(url):
        return files[url]

    async def rewrite(text):
        sources = Sources(read)
        maps = sources.maps_for(text)
        sources.forget()
        await asyncio.wait(maps.values())
        return rewrite_places(text, maps)

    stack = "    at f (http://h:80/my dist/x.js:1:11)\n    at async http://h:80/my dist/x.js:2:1\n    at http://h/broken.js:1:1"
    assert asyncio.run(rewrite(stack)).splitlines() == [
        "    at f (http://h:80/src/a.ts:3:5)",
        "    at async http://h:80/src/b.ts:2:5",
        "    at http://h/broken.js:1:1",
    ]


def test_a_source_that_is_not_on_disk_beside_one_that_is_counts_as_a_librarys(tmp_path):
    script = (tmp_path / "dist/x.js").as_uri()

    async def read(url):
        return json.dumps(MAP) if url.endswith(".map") else "//# sourceMappingURL=x.js.map"

    assert asyncio.run(Sources(read).strays(script)) == set()
    (tmp_path / "src").mkdir()
    (tmp_path / "src/a.ts").touch()
    script = (tmp_path / "out/x.js").as_uri()
    assert asyncio.run(Sources(read).strays(script)) == {str(tmp_path / "src/b.ts")}


def test_the_map_of_a_script_that_is_known_by_its_path_is_beside_it(tmp_path):
    async def read(url):
        return f"the text of {url}"

    address = (tmp_path / "preload.js.map").as_uri()
    found = asyncio.run(Sources(read).map_text(str(tmp_path / "preload.js"), "preload.js.map"))
    assert found == (f"the text of {address}", address)


@pytest.mark.parametrize(
    ("mappings", "function", "start"),
    [
        ("AAAA,YAAY", "()=>run()", (1, 11)),
        ("AAAA,YCAA", "()=>run()", (1, 13)),
        ("AAAA,wBCAA", "()=>run()", (1, 11)),
        (";;ECAA", "() {\n\n  run()\n}", (3, 3)),
        (";;;;AAAA", "() {\n\n  run()\n}", (1, 11)),
    ],
    ids=["mapped", "after another module", "unmapped", "a compiler's head", "a compiler's function"],
)
def test_a_function_is_looked_up_by_a_place_of_its_own(mappings, function, start):
    source_map = SourceMap({"sources": ["a.js", "b.js"], "mappings": mappings}, "app://bundle/x.js.map")
    assert source_map.start_of(1, 11, function) == start
