"""What a drag reads in the app's own text."""

import pytest

from electroscope.core.sourcemap import Position
from electroscope.features.drag.verdicts import handed, written

IMPORT = 'import { drag } from "d3-drag";\n'


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("make({ eventAllow: §(span) => false })", "eventAllow"),
        ("make({\n  §async eventDrop(change) {},\n})", "eventDrop"),
        ("make({ a: 1, onMove§(event: Event): boolean {} })", "onMove"),
        ("<List onSort={async §(order) => save(order)} />", "onSort"),
        ("const keep = useCallback(§() => {}, []);\n<List onResize={keep} />", "onResize"),
        ('function hasRoom§() {}\n<list :move="hasRoom" />', "move"),
        ('canvas.on("object:moving", function keepInside§({ target }) {})', "object:moving"),
        ("drag()\n  .filter(§(event) => event.shiftKey)", "filter"),
        ("const shown = rows.filter(§(row) => row.shown)", None),
        ("const pinned = useStore(§(all) => all.pinned);\n<Card isDragDisabled={pinned} />", None),
        ("function helper§() {}\nhelper();", None),
        ("function Row§() {}\nmake({ row: Row })", None),
        ("<List renderItem={§(item) => null} />", None),
    ],
)
def test_a_function_is_known_by_the_name_that_it_is_handed_over_as(source, name):
    before = (IMPORT + source).partition("§")[0].split("\n")
    place = Position("app.jsx", len(before), len(before[-1]) + 1)
    assert handed.name_of(place, {"app.jsx": IMPORT + source.replace("§", "")}) == name


def test_an_inline_style_gets_a_line_only_if_one_line_spells_it_out():
    files = {"a.jsx": "<p />\n<div style={{ maxWidth: 380, zIndex: 5 }} />", "b.js": 'x.style = "z-index: 5"'}
    assert written.style_in(files, "max-width", "380px") == "a.jsx:2"
    assert written.style_in(files, "max-width", "38px") is None
    assert written.style_in(files, "z-index", "5") is None


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("<Fader onchange={§(level) => set(level)} />", "onchange"),
        ("<Fader value={§ui.treble} />", None),
        ("{#each cards as card (§card.id)}<Card {id} />{/each}", None),
    ],
)
def test_a_function_that_svelte_has_made_is_no_callback(source, name):
    place = Position("App.svelte", 1, source.index("§") + 1)
    assert handed.name_of(place, {"App.svelte": source.replace("§", "")}) == name


def test_an_option_inside_an_attribute_is_no_attribute_and_a_type_is_no_value():
    files = {
        "a.svelte": "<div use:tug={{ max, disabled: locked }} readonly>",
        "b.ts": "let a: { min: number }",
    }
    found = [(item.spelt, item.tag) for item in written.declared_in(files, set())]
    assert found == [("max", None), ("disabled", None), ("readonly", "div")]
