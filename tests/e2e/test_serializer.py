"""Values on their way into the app and back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

keys = st.text(max_size=8) | st.sampled_from(["__proto__", "constructor", "toJSON", "length", "then", "0"])
numbers = st.integers(-(2**53) + 1, 2**53 - 1) | st.floats(-1e15, 1e15)
values = st.recursive(
    st.none() | st.booleans() | numbers | st.text(),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(keys, inner, max_size=5),
    max_leaves=20,
)


@pytest.fixture(scope="module")
def app(mcp):
    mcp.start("quirks/starts/plain.cjs")
    return mcp


@pytest.mark.parametrize("tool", ["eval_main", "eval_renderer"])
@settings(derandomize=True, deadline=None)
@given(value=values)
def test_any_json_comes_back_as_it_went(app, tool, value):
    assert app.call(tool, js="return arg", arg=json.dumps(value))["value"] == value


@settings(derandomize=True, deadline=None, max_examples=50)
@given(edges=st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=12))
def test_any_graph_of_objects_ends(app, edges):
    js = """const nodes = Array.from({length: 6}, (_, id) => ({id, to: []}));
        for (const [from, to] of arg) nodes[from].to.push(nodes[to]);
        return nodes[0]"""
    root = app.js(js, arg=edges)
    reached = [node if node == "[Circular]" else node["id"] for node in root["to"]]
    assert reached == [to or "[Circular]" for start, to in edges if start == 0]
