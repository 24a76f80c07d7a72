"""The parser, on the examples of the JSON-RPC 2.0 specification and on generated messages."""

import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from electroscope.core import jsonrpc
from electroscope.core.errors import ToolError
from electroscope.core.jsonrpc import MAX_BATCH, MAX_DEPTH, Refusal, Request

METHODS = {
    "subtract": lambda minuend, subtrahend: minuend - subtrahend,
    "sum": lambda *numbers: sum(numbers),
    "get_data": lambda: ["hello", 5],
    "echo": lambda *args, **kwargs: list(args) or kwargs,
}


def answer(frame):
    """What a server with the specification's methods sends back, as a value."""

    def one(entry):
        if isinstance(entry, Refusal):
            return entry.response()
        if entry.is_notification:
            return None
        if entry.method not in METHODS:
            return jsonrpc.failure(
                entry.id, ToolError("UNKNOWN_TOOL", "unknown_tool", "No such method.", "-")
            )
        method, params = METHODS[entry.method], entry.params or []
        return jsonrpc.success(
            entry.id, json.dumps(method(**params) if isinstance(params, dict) else method(*params))
        )

    message = jsonrpc.parse(frame)
    text = message.response([one(entry) for entry in message.entries])
    return text and json.loads(text.encode())


def gist(response):
    if isinstance(response, list):
        return [gist(item) for item in response]
    if response is None:
        return None
    assert response["jsonrpc"] == "2.0"
    if "result" in response:
        assert set(response) == {"jsonrpc", "id", "result"}
        return response["id"], response["result"]
    assert set(response) == {"jsonrpc", "id", "error"} and isinstance(response["error"]["message"], str)
    return response["id"], response["error"]["code"]


def request(method, params=None, **more):
    return {"jsonrpc": "2.0", "method": method, **({} if params is None else {"params": params}), **more}


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (request("subtract", [42, 23], id=1), (1, 19)),
        (request("subtract", [23, 42], id=2), (2, -19)),
        (request("subtract", {"subtrahend": 23, "minuend": 42}, id=3), (3, 19)),
        (request("subtract", {"minuend": 42, "subtrahend": 23}, id=4), (4, 19)),
        (request("update", [1, 2, 3, 4, 5]), None),
        (request("foobar"), None),
        (request("foobar", id="1"), ("1", -32601)),
        ('{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]', (None, -32700)),
        (request(1, "bar"), (None, -32600)),
        (
            '[{"jsonrpc": "2.0", "method": "sum", "params": [1,2,4], "id": "1"},{"jsonrpc": "2.0", "method"]',
            (None, -32700),
        ),
        ([], (None, -32600)),
        ([1], [(None, -32600)]),
        ([1, 2, 3], [(None, -32600)] * 3),
        (
            [
                request("sum", [1, 2, 4], id="1"),
                request("notify_hello", [7]),
                request("subtract", [42, 23], id="2"),
                {"foo": "boo"},
                request("foo.get", {"name": "myself"}, id="5"),
                request("get_data", id="9"),
            ],
            [("1", 7), ("2", 19), (None, -32600), ("5", -32601), ("9", ["hello", 5])],
        ),
        ([request("notify_sum", [1, 2, 4]), request("notify_hello", [7])], None),
    ],
)
def test_the_specifications_examples(sent, expected):
    assert gist(answer(sent if isinstance(sent, str) else json.dumps(sent))) == expected


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        ('{"jsonrpc":"2.0","method":"sum","id":true}', (None, -32600)),
        ('{"jsonrpc":"2.0","method":"sum","id":[1]}', (None, -32600)),
        ('{"jsonrpc":"2.0","method":"sum","id":1e999}', (None, -32600)),
        ('{"jsonrpc":"2.0","method":"sum","id":NaN}', (None, -32700)),
        ('{"jsonrpc":"2.0","method":"sum","id":7,"params":null}', (7, -32600)),
        ('{"jsonrpc":2.0,"method":"sum","id":7}', (7, -32600)),
        ('{"method":"sum","id":7}', (7, -32600)),
        ('{"jsonrpc":"2.0","method":"sum","id":"\\ud800"}', ("\ud800", 0)),
        (b'{"jsonrpc":"2.0","method":"sum","id":7}', (7, 0)),
        (b"\xff\xfe", (None, -32700)),
        ("", (None, -32700)),
        pytest.param("[" * 1_000_000, (None, -32600), id="bottomless"),
        pytest.param("9" * 100_000, (None, -32700), id="endless number"),
        pytest.param(json.dumps([1] * (MAX_BATCH + 1)), (None, -32600), id="long batch"),
    ],
)
def test_odd_frames(frame, expected):
    assert gist(answer(frame)) == expected


SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)
IDS = SCALARS.filter(lambda value: not isinstance(value, bool))
PARAMS = st.lists(VALUES, max_size=3) | st.dictionaries(st.text(), VALUES, max_size=3)
REQUESTS = st.fixed_dictionaries(
    {"jsonrpc": st.just("2.0"), "method": st.text()}, optional={"id": IDS, "params": PARAMS}
)


def seeded(test):
    return seed(2020)(settings(database=None, deadline=None)(test))


@seeded
@given(REQUESTS)
def test_a_request_is_read_as_it_was_written(sent):
    [entry] = jsonrpc.parse(json.dumps(sent)).entries
    assert entry == Request(sent["method"], sent.get("params"), sent.get("id"), "id" not in sent)


@seeded
@given(IDS, st.sampled_from(["sum", "missing"]))
def test_an_id_comes_back_with_its_type(sent, method):
    returned = answer(json.dumps(request(method, id=sent)))["id"]
    assert returned == sent and type(returned) is type(sent)


@seeded
@given(st.lists(REQUESTS | SCALARS, min_size=1, max_size=8))
def test_a_batch_answers_all_but_its_notifications(sent):
    expected = [
        item["id"] if isinstance(item, dict) else None
        for item in sent
        if not isinstance(item, dict) or "id" in item
    ]
    assert [number for number, _ in gist(answer(json.dumps(sent))) or []] == expected


@seeded
@given(st.text() | st.binary() | VALUES.map(json.dumps))
def test_what_is_no_request_gets_a_standard_error(frame):
    said = gist(answer(frame))
    assert {code for _, code in (said if isinstance(said, list) else [said])} <= {-32700, -32600}


@seeded
@given(REQUESTS, st.data())
def test_a_request_cut_short_is_a_parse_error(sent, data):
    text = json.dumps(sent)
    assert gist(answer(text[: data.draw(st.integers(0, len(text) - 1))])) == (None, -32700)


@seeded
@given(st.lists(st.booleans(), min_size=MAX_DEPTH - 4, max_size=MAX_DEPTH + 3))
def test_nesting_is_refused_exactly_past_the_limit(levels):
    params = "[{brackets in text do not count"
    for is_list in levels:
        params = [0, params] if is_list else {"key": params}
    too_deep = 1 + len(levels) > MAX_DEPTH
    assert gist(answer(json.dumps(request("echo", params, id=1)))) == (1, -32600 if too_deep else params)
