import re

import pytest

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
        "text": '{ password: "***" }',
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
