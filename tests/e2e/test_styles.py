"""`get_computed_style` names the rule that wins, in a bundled and minified style sheet's own source."""

from pathlib import Path

import pytest


@pytest.fixture(scope="module", params=["main", "older"])
def shop(mcp, request):
    mcp.start("shop", request.param)
    return mcp


def explain(shop, selector, *properties):
    return shop.get_computed_style(selector=selector, properties=properties, explain=True)


def place(rule):
    return Path(rule["location"]).name


def test_the_winner_and_what_it_beat(shop):
    reply = explain(shop, "#add", "backgroundColor")
    rule = reply["rules"]["backgroundColor"]
    assert (rule["selector"], place(rule)) == ("#add", "page.css:4")
    shorthand, browser = rule["beat"][0], rule["beat"][-1]
    assert (shorthand["property"], place(shorthand)) == ("background", "theme.css:12")
    assert browser["origin"] == "browser" and "location" not in browser
    assert "#add (page.css:4), which beats .primary" in reply["summary"]


def test_an_important_rule_in_a_layer_beats_one_outside(shop):
    reply = explain(shop, "#add", "cursor")
    rule = reply["rules"]["cursor"]
    assert (reply["styles"]["cursor"], rule["value"], rule["important"]) == ("help", "help", True)


def test_inherited_logical_inline_and_unset_properties(shop):
    rules = explain(shop, "#total", "color", "padding-left", "letter-spacing", "margin", "z-index")["rules"]
    assert (rules["color"]["inheritedFrom"], place(rules["color"])) == ("main.shop", "theme.css:8")
    assert rules["padding-left"]["property"] == "padding-inline-start"
    assert place(rules["letter-spacing"]) == "index.html:7"
    assert (rules["margin-top"]["selector"], place(rules["margin-left"])) == ("inline style", "page.css:7")
    assert rules["z-index"] is None


def test_a_shorthand_whose_value_is_a_variable(shop):
    rule = explain(shop, "#rows", "background-color")["rules"]["background-color"]
    assert (rule["property"], rule["value"], place(rule)) == ("background", "var(--paper)", "page.css:14")


def test_no_match_and_no_explain_answer_as_before(shop):
    assert explain(shop, "#none", "color") == {"ok": True, "exists": False, "styles": None}
    assert shop.get_computed_style(selector="#add", properties=["color"]).keys() == {"ok", "exists", "styles"}
