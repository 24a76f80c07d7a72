import html
import json
import re
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from electroscope.core.door import Door
from electroscope.core.masking import mask_body, mask_header, mask_url, mask_urls, mask_value
from electroscope.features.network.rules import glob_regex


@pytest.mark.parametrize(
    ("given", "masked"),
    [
        ("http://user:p@ss@host/a@b", "http://***@host/a@b"),
        ("http://host/?apiKey=a&page=2#access_token=b", "http://host/?apiKey=***&page=2#access_token=***"),
        ("http://host/?X-Amz-Signature=a&code=404", "http://host/?X-Amz-Signature=***&code=404"),
        ("http://host/?code=0123456789abcdef", "http://host/?code=***"),
        ("http://host/?next=%2Fa%3Ftoken%3Db", "http://host/?next=***"),
        ("http://host/?author=a&max_tokens=5&key=title", None),
    ],
)
def test_addresses(given, masked):
    assert mask_url(given) == (masked or given)


def test_addresses_in_text_keep_their_place():
    assert mask_urls("at f (http://host/a.js?token=abc:3:4)") == "at f (http://host/a.js?token=***:3:4)"


@pytest.mark.parametrize(
    ("name", "given", "masked"),
    [
        ("Authorization", "Basic abc", "Basic ***"),
        ("X-CSRF-Token", "abc", "***"),
        ("Cookie", "a=1; b=2", "a=***; b=***"),
        ("Set-Cookie", "a=1; Path=/", "a=***; Path=/"),
        ("Referer", "http://host/?token=a", "http://host/?token=***"),
        ("Access-Control-Allow-Credentials", "true", "true"),
        ("WWW-Authenticate", "Bearer realm=notes", "Bearer realm=notes"),
    ],
)
def test_headers(name, given, masked):
    assert mask_header(name, given) == masked


@pytest.mark.parametrize(
    ("given", "masked"),
    [
        ('{"a": {"client_secret": "x\\"y"}, "b": 1}', '{"a": {"client_secret": "***"}, "b": 1}'),
        ('{"password": "cut sho', '{"password": "***"'),
        (r'{"echo":"{\"token\":\"x\"}"}', r'{"echo":"{\"token\":\"***\"}"}'),
        ("user=a&password=b", "user=a&password=***"),
        ("<login><Password>x</Password></login>", "<login><Password>***</Password></login>"),
        ("signed eyJhbGciOiJub25l.eyJzdWIiOiIxIn0.abc", "signed ***"),
        ('{"key": "title", "code": "E42", "token_type": "bearer"}', None),
    ],
)
def test_bodies(given, masked):
    assert mask_body(given) == (masked or given)


def test_values():
    given = {"args": [{"refreshToken": "a", "hasToken": True}], "text": "{ password: 'b' }"}
    assert mask_value(given) == {
        "args": [{"refreshToken": "***", "hasToken": True}],
        "text": "{ password: '***' }",
    }


@pytest.mark.parametrize(
    ("glob", "url", "matches"),
    [
        ("**/api/notes", "http://host/api/notes?page=2", True),
        ("**/api/notes", "http://host/api/notes/1", False),
        ("/api/*", "https://host:1/api/notes/1", True),
        ("/api/*", "https://host/v2/api/notes", False),
        ("*.{png,jpg}", "http://host/a.jpg", True),
        ("*/a?b=(1)", "http://host/a?b=(1)", True),
        ("*/a?b=1", "http://host/axb=1", False),
    ],
)
def test_mock_globs(glob, url, matches):
    assert bool(re.match(glob_regex(glob), url)) is matches


def test_a_secret_field_that_holds_a_structure():
    body = '{"credentials": {"a": ["x"]}, "api_keys":["y"], "items": [1], "token": ["cut sho'
    assert mask_body(body) == '{"credentials": "***", "api_keys":"***", "items": [1], "token": "***"'


NAMES = st.builds(
    lambda words, glue, case: case(glue.join(words)),
    st.sampled_from(
        [["password"], ["api", "key"], ["access", "token"], ["client", "secret"], ["x", "auth", "token"]]
    ),
    st.sampled_from(["", "_", "-", "."]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
SECRETS = st.text("abcXYZ019 !$*+/:=é\"'&<\\", max_size=8).map(lambda middle: f"Zq7{middle}Zq7")
FIELDS = [
    lambda name, value: json.dumps({"kept": 1, name: value}),
    lambda name, value: json.dumps({name: {"a": [value]}}, indent=1),
    lambda name, value: json.dumps([{"name": name, "value": value}]),
    lambda name, value: f"user=Ann Lee&{urlencode({name: value})}\n",
    lambda name, value: f"https://host/a?b=1&{urlencode({name: value})}#top",
    lambda name, value: f"GET /a?{urlencode({name: value})} 200",
    lambda name, value: f"<a><{name} n='1'>{html.escape(value)}</{name}></a>",
    lambda name, value: f"<a><{name}>\n<![CDATA[{value}]]></{name}></a>",
    lambda name, value: f'<login user="a" {name}="{html.escape(value)}"/>',
    lambda name, value: f'<field name="{name}">{html.escape(value)}</field>',
    lambda name, value: f'mutation {{ login(user: "a", {name}: {json.dumps(value)}) {{ id }} }}',
    lambda name, value: f"user: ann\n{name}: {value}\n",
    lambda name, value: f"npm run dev --{name}={quote(value)} --port 80",
    lambda name, value: f'--x\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n--x--',
]
ESCAPES = [
    lambda text: json.dumps({"query": text}),
    lambda text: json.dumps([text]).replace("&", "\\u0026").replace("<", "\\u003c").replace("/", "\\/"),
    lambda text: urlencode({"data": text}),
]


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(NAMES, SECRETS, st.sampled_from(FIELDS), st.lists(st.sampled_from(ESCAPES), max_size=3))
def test_no_secret_field_gets_through_however_it_is_spelt_and_escaped(name, secret, field, escapes):
    text, harmless = field(name, secret), field("title", secret.replace("=", ""))
    for escape in escapes:
        text, harmless = escape(text), escape(harmless)
    masked = mask_body(text)
    assert "Zq7" not in masked and mask_body(masked) == masked
    assert mask_body(harmless) == harmless
    if text.startswith(("{", "[")):
        json.loads(masked)


@settings(derandomize=True, deadline=None)
@given(NAMES, st.sampled_from(["", "X-", "x_goog_", "Proxy"]), st.sampled_from(["", "-V2", "_ID", "-Value"]))
def test_a_credential_header_of_any_spelling(name, before, after):
    assert mask_header(f"{before}{name}{after}", "Zq7") == "***"


@pytest.mark.parametrize(
    "text",
    [
        "SyntaxError: Unexpected token: )",
        "Session: started",
        "{\n  token: null,\n}",
        "mutation Login($password: String!) { login(password: $password) }",
        "PWD=/home/ann session=3",
        "C:\\Users\\ann\\tokens.txt",
    ],
)
def test_prose_is_left_alone(text):
    assert mask_body(f"- {text}") == f"- {text}"


def test_the_door_knows_what_the_app_was_started_with():
    door = Door()
    words = ["app", "--api-key", "k3y-0f-the-day", "--db=postgres://ann:pa55word!@db/x", "--mode=development"]
    door.learn_launch(words, {"MAPS_KEY": "a b&c=1234", "TOKEN": "password"}, {"PWD": "somewhere-far-away"})
    said = "k3y-0f-the-day pa55word! a+b%26c%3D1234 development password somewhere-far-away"
    assert door.text(said) == "*** *** *** development password somewhere-far-away"
