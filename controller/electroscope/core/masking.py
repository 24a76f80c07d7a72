"""Finds credentials in headers, addresses and text, hides them, and leaves the rest as it was written."""

import functools
import html
import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote_plus

MASK = "***"
_DEEPEST = 12
"""How many times over a text may be escaped, or an address lie within another."""

# Matched against the end of a name with its separators taken out, so `max_tokens` and `tokenType` stay.
_SECRET_END = re.compile(
    r"(token|secret|passw(or)?d|passphrase|passcode|credentials?|authorization|authentication|cookies?"
    r"|signature|jwt|assertion|verifier|sess(ion)?id|(api|access|secret|private|auth|session|subscription"
    r"|license|client|app|signing|encryption)key|passwordconfirm(ation)?)(v?\d+)?$"
)
_SECRET_PLURAL = re.compile(r"(tokens|secrets|passwords|api.?keys)$", re.IGNORECASE)
# These name a secret only as the whole last word of a field. In prose they mostly do not.
_SECRET_WORDS = frozenset({"auth", "pwd", "pass", "otp", "csrf", "xsrf", "session", "sid", "sig", "bearer"})
# In an address these are an API key and an OAuth code; in a body, mostly plain data.
_SECRET_IN_QUERY = frozenset({"key", "code", "ticket"})
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

# Every service spells its header its own way, so here any part of the name is enough.
_SECRET_HEADER = re.compile(
    r"token|secret|passw|auth(?!or$|ority)|credential|session|jwt|signature|[cx]srf|key"
)
_PLAIN_HEADER = re.compile(r"^accesscontrol|authenticate$|ratelimit|^secwebsocketkey$|idempotency|cachekey")
_SCHEME = re.compile(r"(Basic|Bearer|Digest|Negotiate|NTLM|Token) ", re.IGNORECASE)

_HINT = re.compile(
    r"tok|secret|pass|pwd|cred|auth|cookie|sig|jwt|assert|verif|sess|sid|key|otp|srf|bearer|eyj"
)
_USER_INFO = re.compile(r"(?<=://)[^/?#\s]*(?=@)")
_PARAMETER = re.compile(r"(?<=[?&#;])([^=?&#;\s]{1,100})=([^&#\s]+)")
# From the host on, or from the query of a relative address.
_URL = re.compile(r"(?:://|[?#](?=[\w.%\[\]-]{1,100}=))[^\s\"'<>\\]+")
_PLACE = re.compile(r"(:\d+){0,2}[).,]*$")
_FORM = re.compile(r"[\w.%+\[\]-]{1,100}=[^\n]*\s*")
_FORM_FIELD = re.compile(r"(?<![^&])([^=&\s]{1,100})=([^&\r\n]+)")
_FORM_PART = re.compile(
    r'(; name="([^"\r\n]{1,100})"\r?\n(?:[^\r\n]+\r?\n){0,5}\r?\n).*?(?=\r?\n--|\Z)', re.DOTALL
)
_STRING = re.compile(r'"([^"\\\n]*(?:\\.[^"\\\n]*)*)("|\\?\Z)')
_ESCAPES = re.compile(r"[\\=&]")
_ESCAPED_MARKUP = re.compile(r"(?<=>)[^<>]*&(?:lt|quot);[^<>]*")
_QUOTED = (
    r"""(?:\"\"\".*?(?:\"\"\"|\Z)|"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?\Z)|'[^'\\]*(?:\\.[^'\\]*)*(?:'|\\?\Z))"""
)
# `"name": "x"` in JSON, `name: "x"` in GraphQL and logged objects, `name="x"` in XML.
_QUOTED_FIELD = re.compile(
    r"""(?:"([\w.$ -]{1,100})"|'([\w.$ -]{1,100})'|(?<![\w.-])([\w.-]{1,100}))\s*[:=]\s*"""
    rf"(?=({_QUOTED}|-?\d[\d.]*|[\[{{]))",
    re.DOTALL,
)
# `{"name": "password", "value": "x"}`, and the same as XML attributes.
_NAMED_VALUE = re.compile(
    rf"""\b(?:name|key)"?\s*[:=]\s*"([^"]{{1,100}})",?\s*"?value"?\s*[:=]\s*({_QUOTED})""", re.I
)
_XML_FIELD = re.compile(
    r"<([\w:.-]{1,100})(\s[^<>]{0,200})?(?<!/)>(?=((?:<!\[CDATA\[.*?(?:\]\]>|\Z)|[^<])+)(?:</\1>|\Z))", re.S
)
_XML_NAME = re.compile(r'\b(?:name|key)="([^"]*)"')
# `--name=x`, `NAME=x` and `--name x` on a command line; `name: x` as a line of YAML or of headers.
_BARE_FIELD = re.compile(
    r"(?<![\w?&#;/%.-])(?:([\w.-]{1,100})=|--([\w-]{1,100}) (?!-))([^\s\"'`<>&;,\\]+)"
    r"|^[ \t-]*([\w.-]{1,100})(?:: +| = )(?!(?:null|undefined|true|false),?$)([^\s\"'\[{$][^\r\n]*)",
    re.MULTILINE,
)
_TOKEN = re.compile(r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<=\bBearer )[\w.~+/-]{8,}=*")
_PASSWORD_FIELD = re.compile("passw|secret|token|api.?key", re.IGNORECASE)

Span = tuple[int, int, str]
"""A part of a text, and what is to stand there."""


@functools.lru_cache(maxsize=2000)
def is_secret(name: str, *, surely: bool = False) -> bool:
    """With `surely`, a name such as `session` or `PWD` is not enough."""
    words = [word.lower() for word in _WORD.findall(name)]
    return bool(_SECRET_END.search("".join(words)) or (words and not surely and words[-1] in _SECRET_WORDS))


def mask_url(url: str, depth: int = 0) -> str:
    """Masks the user info, and secret parameters of the query and the fragment."""
    if "@" in url:
        url = _USER_INFO.sub(MASK, url)
    return _TOKEN.sub(MASK, _PARAMETER.sub(lambda one: _parameter(one, depth), url) if "=" in url else url)


def mask_urls(text: str, depth: int = 0) -> str:
    """Masks each address in a text, such as a console line or a stack."""
    return _URL.sub(lambda url: _url_in_text(url, depth), text) if _may_hold_url(text) else text


def mask_header(name: str, value: str) -> str:
    """Keeps what helps to debug: an authorization's scheme, and cookies' names and attributes."""
    plain = re.sub(r"[^a-z]", "", name.lower())
    if plain in ("cookie", "setcookie"):
        pairs = value.split(";")
        count = len(pairs) if plain == "cookie" else 1
        masked = [f"{pair.partition('=')[0]}={MASK}" if "=" in pair else MASK for pair in pairs[:count]]
        return ";".join(masked + pairs[count:])
    if (is_secret(name) or _SECRET_HEADER.search(plain)) and not _PLAIN_HEADER.search(plain):
        scheme = _SCHEME.match(value)
        return f"{scheme[0] if scheme else ''}{MASK}"
    return mask_body(mask_url(value))


def mask_body(text: str, depth: int = 0) -> str:
    """Masks secret fields of JSON, forms, XML, GraphQL, YAML and command lines, also in a text that is cut
    short. An escaped text within it is read as a text of its own."""
    if not (_HINT.search(text.lower()) or "\\" in text or _may_hold_url(text)):
        return text
    if depth > _DEEPEST:
        return MASK
    if _FORM.fullmatch(text):
        text = _FORM_FIELD.sub(lambda field: _parameter(field, depth), text)
    if _ESCAPES.search(text):
        text = _STRING.sub(lambda string: _escaped_string(string, depth), text)
    if "<" in text:
        text = _put(_ESCAPED_MARKUP.sub(lambda markup: _escaped_markup(markup, depth), text), _xml_spans)
    if "; name=" in text:
        text = _FORM_PART.sub(lambda part: part[1] + MASK if is_secret(part[2]) else part[0], text)
    for find in (_named_value_spans, _quoted_spans):
        text = _put(text, find)
    return _TOKEN.sub(MASK, _put(mask_urls(text, depth), _bare_spans))


def mask_value(value: Any, name: str = "") -> Any:
    """Masks a JSON value: its secret fields, and whatever its strings hold."""
    if isinstance(value, dict):
        # What an action typed is as secret as the field that it went into.
        typed = ("text", "value") if _PASSWORD_FIELD.search(str(value.get("selector", ""))) else ()
        # The parts of a secret are as secret as the whole.
        whole = name if is_secret(name, surely=True) else None
        return {
            key: mask_value(item, "secret" if key in typed else whole or str(key))
            for key, item in value.items()
        }
    if isinstance(value, list):
        # As on a command line: `["--password", "x"]`.
        flags = [one if isinstance(one, str) and re.fullmatch(r"--[\w-]+", one) else name for one in value]
        return [mask_value(item, flag) for item, flag in zip(value, [name, *flags], strict=False)]
    if isinstance(value, str) and is_secret(name):
        return mask_header(name, value)
    if is_secret(name) and value is not None and not isinstance(value, bool):
        return MASK
    return mask_body(value) if isinstance(value, str) else value


def _put(text: str, find: Callable[[str], list[Span]]) -> str:
    kept, at = [], 0
    for start, end, shown in find(text):
        if start >= at:
            kept += [text[at:start], shown]
            at = end
    return "".join([*kept, text[at:]])


def _quoted_spans(text: str) -> list[Span]:
    spans = []
    for field in _QUOTED_FIELD.finditer(text):
        name, value = field[1] or field[2] or field[3], field[4]
        if value[0] in "\"'" and is_secret(name):
            spans.append((*field.span(4), f"{value[0]}{MASK}{value[0]}"))
        elif field[1] and value in "[{" and (is_secret(name) or _SECRET_PLURAL.search(name)):
            spans.append((field.start(4), _end_of_structure(text, field.start(4)), f'"{MASK}"'))
        elif field[1] and is_secret(name):
            spans.append((*field.span(4), f'"{MASK}"'))
    return spans


def _end_of_structure(text: str, start: int) -> int:
    try:
        return json.JSONDecoder().raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        # The text was cut short inside it.
        return len(text)


def _named_value_spans(text: str) -> list[Span]:
    return [
        (*one.span(2), f"{one[2][0]}{MASK}{one[2][0]}")
        for one in _NAMED_VALUE.finditer(text)
        if is_secret(one[1])
    ]


def _xml_spans(text: str) -> list[Span]:
    fields = ((one, _XML_NAME.search(one[2] or "")) for one in _XML_FIELD.finditer(text))
    return [
        (*one.span(3), MASK) for one, named in fields if is_secret(one[1]) or (named and is_secret(named[1]))
    ]


def _bare_spans(text: str) -> list[Span]:
    return [
        (*one.span(5), mask_header(one[4], one[5])) if one[4] else (*one.span(3), MASK)
        for one in _BARE_FIELD.finditer(text)
        if is_secret(one[1] or one[2] or one[4], surely=True)
    ]


def _escaped_string(string: re.Match[str], depth: int) -> str:
    if not _ESCAPES.search(string[1]):
        return string[0]
    try:
        inner = json.loads('"' + re.sub(r"(?<!\\)\\u\w{0,3}$", "", string[1]) + '"', strict=False)
    except ValueError:
        return string[0]
    masked = mask_body(inner, depth + 1)
    return string[0] if masked == inner else json.dumps(masked)[: None if string[2] == '"' else -1]


def _escaped_markup(escaped: re.Match[str], depth: int) -> str:
    inner = html.unescape(escaped[0])
    masked = mask_body(inner, depth + 1)
    return escaped[0] if masked == inner else html.escape(masked)


def _parameter(match: re.Match[str], depth: int = 0) -> str:
    name, value = unquote_plus(match[1]), match[2]
    # Another address, or a whole body, as in `?next=…`.
    inner = unquote_plus(value)
    nested = mask_body(inner, depth + 1) != inner or any(
        is_secret(one[1]) for one in _PARAMETER.finditer(inner)
    )
    secret = nested or is_secret(name) or (name.lower() in _SECRET_IN_QUERY and len(value) >= 12)
    return f"{match[1]}={MASK}" if secret else match[0]


def _may_hold_url(text: str) -> bool:
    return ("=" in text and ("?" in text or "#" in text or "://" in text)) or ("@" in text and "://" in text)


def _url_in_text(match: re.Match[str], depth: int) -> str:
    place = _PLACE.search(match[0], max(len(match[0]) - 30, 0))
    end = place.start() if place else len(match[0])
    return mask_url(match[0][:end], depth) + match[0][end:]
