"""Arguments in, replies out."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from electroscope.core.cap import shrink
from electroscope.core.text import clean, dumps, loads, size
from electroscope.features import TOOLS, select

seeded = settings(derandomize=True, deadline=None)
any_text = st.text(st.characters() | st.sampled_from("\ud83d\ude00\udc00"))
finite = st.floats(allow_nan=False, allow_infinity=False)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | finite | any_text,
    lambda inner: st.lists(inner) | st.dictionaries(any_text, inner),
)


def validate(tool, arguments):
    return TOOLS[tool].args.model_validate(clean(arguments), by_name=False)


@seeded
@given(st.integers(1, 100), st.booleans(), finite, st.lists(st.sampled_from(["Alt", "Shift"])))
def test_json_text_means_the_same_as_its_value(count, force, x, modifiers):
    given_args = {"clickCount": count, "force": force, "position": {"x": x, "y": 1}, "modifiers": modifiers}
    assert validate("click", {k: json.dumps(v) for k, v in given_args.items()}) == validate(
        "click", given_args
    )


@seeded
@given(any_json)
def test_a_string_argument_is_never_decoded_but_arg_is(value):
    text = json.dumps(value)
    args = validate("eval_main", {"js": text, "arg": text})
    assert args.js == text and args.arg == json.loads(text)


@seeded
@given(st.data())
def test_any_arguments_are_taken_or_refused_cleanly(data):
    tool = data.draw(st.sampled_from(select("all")))
    names = [field.alias or name for name, field in tool.args.model_fields.items()]
    arguments = data.draw(st.dictionaries(st.sampled_from([*names, "other"]), any_json, max_size=4))
    try:
        validate(tool.name, arguments)
    except ValidationError as error:
        assert error.errors()
    else:
        assert "other" not in arguments


@pytest.mark.parametrize("value", ["NaN", "1.5", -1, "ten", [1]])
def test_a_bad_timeout_is_refused(value):
    with pytest.raises(ValidationError):
        validate("click", {"timeoutMs": value})


@seeded
@given(any_json)
def test_replies_are_always_utf8(value):
    assert json.loads(dumps(value).encode()) == clean(value)
    assert dumps(loads(json.dumps(value))).encode()


@seeded
@given(any_json, st.integers(1, 300), st.integers(1000, 5000))
def test_a_reply_shrinks_to_fit_and_keeps_its_fields(value, copies, limit):
    reply = {"ok": True, "value": [value] * copies, "text": "é" * copies * 20}
    cut = shrink(reply, limit)
    assert size(cut) <= limit and cut.keys() == reply.keys() and cut["ok"] is True
