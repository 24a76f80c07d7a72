"""Hiding credentials in headers, addresses and bodies, and leaving the rest as it was written."""

import functools
import json
import re
from typing import Any
from urllib.parse import unquote_plus

MASK = "***"

# Matched against the end of a name with its separators taken out, so `max_tokens` and `tokenType` stay.
_SECRET_END = re.compile(
    r"(token|secret|passw(or)?d|passphrase|credentials?|authorization|authentication|cookies?|signature"
    r"|jwt|assertion|verifier|sess(ion)?id|(api|access|secret|private|auth|session|subscription|license"
    r"|client|app|signing|encryption)key|passwordconfirm(ation)?)\d?$"
)
_SECRET_WORDS = frozenset({"auth", "pwd", "pass", "otp", "csrf", "xsrf", "session", "sid", "sig", "bearer"})
# In an address these are an API key and an OAuth code; in a body, mostly plain data.
_SECRET_IN_QUERY = frozenset({"key", "code", "ticket"})
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

_USER_INFO = re.compile(r"(?<=://)[^/?#\s]*(?=@)")
_PARAMETER = re.compile(r"(?<=[?&#;])([^=?&#;\s]{1,100})=([^&#\s]+)")
_URL = re.compile(r"://[^\s\"'<>\\]+")
_PLACE = re.compile(r"(:\d+){0,2}[).,]*$")
_JSON_FIELD = re.compile(r'"([\w.$ -]{1,100})"(\s*:\s*)("[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)|-?\d[\d.]*)')
_JSON_STRUCTURE = re.compile(r'"([\w.$ -]{1,100})"\s*:\s*(?=[\[{])')
_SECRET_PLURAL = re.compile(r"(tokens|secrets|passwords|api.?keys)$", re.IGNORECASE)
_QUOTED_JSON_FIELD = re.compile(r'\\"([\w.$ -]{1,100})\\"(\s*:\s*)\\".*?\\"')
_FORM = re.compile(r"[\w.%+\[\]-]+=\S*")
_FORM_PART = re.compile(
    r'(; name="([^"\r\n]{1,100})"\r\n(?:[^\r\n]+\r\n){0,5}\r\n).*?(?=\r\n--|\Z)', re.DOTALL
)
_XML_FIELD = re.compile(r"(<([\w:.-]{1,100})(?:\s[^<>]{0,200})?>)[^<]+(?=</\2>)")
_TOKEN = re.compile(r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<=\bBearer )[\w.~+/-]{8,}=*")
_LOGGED_FIELD = re.compile(r"""\b(\w{1,100}): ("[^"\n]*"|'[^'\n]*')""")
_SECRET_FIELD = re.compile("passw|secret|token|api.?key", re.IGNORECASE)
_SCHEME = re.compile(r"(Basic|Bearer|Digest|Negotiate|NTLM|Token) ", re.IGNORECASE)


@functools.lru_cache(maxsize=2000)
def is_secret(name: str) -> bool:
    words = [word.lower() for word in _WORD.findall(name)]
    return bool(words) and (words[-1] in _SECRET_WORDS or _SECRET_END.search("".join(words)) is not None)


def mask_url(url: str) -> str:
    """Masks the user info, and secret parameters of the query and the fragment."""
    if "@" in url:
        url = _USER_INFO.sub(MASK, url)
    return _TOKEN.sub(MASK, _PARAMETER.sub(_parameter, url) if "=" in url else url)


def mask_urls(text: str) -> str:
    """Masks each address in a text, such as a console line or a stack."""
    return _URL.sub(_url_in_text, text) if "://" in text and ("=" in text or "@" in text) else text


def mask_header(name: str, value: str) -> str:
    """Keeps what helps to debug: an authorization's scheme, and cookies' names and attributes."""
    lower = name.lower()
    if lower in ("cookie", "set-cookie"):
        pairs = value.split(";")
        count = len(pairs) if lower == "cookie" else 1
        masked = [f"{pair.partition('=')[0]}={MASK}" if "=" in pair else MASK for pair in pairs[:count]]
        return ";".join(masked + pairs[count:])
    if is_secret(name) and not lower.startswith("access-control-"):
        scheme = _SCHEME.match(value)
        return f"{scheme[0] if scheme else ''}{MASK}"
    return mask_url(value)


def mask_body(text: str) -> str:
    """Masks secret fields of JSON, forms and XML, also in a body that is cut short or streamed."""
    if _FORM.fullmatch(text):
        return mask_url(f"?{text}")[1:]
    text = _mask_structures(text)
    text = _JSON_FIELD.sub(lambda m: f'"{m[1]}"{m[2]}"{MASK}"' if is_secret(m[1]) else m[0], text)
    text = _QUOTED_JSON_FIELD.sub(lambda m: rf"\"{m[1]}\"{m[2]}\"{MASK}\"" if is_secret(m[1]) else m[0], text)
    for field in (_FORM_PART, _XML_FIELD):
        text = field.sub(lambda m: m[1] + MASK if is_secret(m[2]) else m[0], text)
    return _TOKEN.sub(MASK, mask_urls(text))


def mask_value(value: Any, name: str = "") -> Any:
    """Masks a JSON value, such as a record: its secret fields, and whatever its strings hold."""
    if isinstance(value, dict):
        # What an action typed is as secret as the field that it went into.
        typed = _SECRET_FIELD.search(str(value.get("selector", ""))) and {"text", "value"}
        return {
            key: mask_value(item, "secret" if key in (typed or ()) else key) for key, item in value.items()
        }
    if isinstance(value, list):
        return [mask_value(item, name) for item in value]
    if is_secret(name) and value is not None and not isinstance(value, bool):
        return MASK
    if not isinstance(value, str):
        return value
    return _LOGGED_FIELD.sub(lambda m: f'{m[1]}: "{MASK}"' if is_secret(m[1]) else m[0], mask_body(value))


def _mask_structures(text: str) -> str:
    """A secret JSON field that holds an object or a list goes whole."""
    kept, at = [], 0
    for field in _JSON_STRUCTURE.finditer(text):
        if field.start() >= at and (is_secret(field[1]) or _SECRET_PLURAL.search(field[1])):
            kept += [text[at : field.end()], f'"{MASK}"']
            try:
                at = json.JSONDecoder().raw_decode(text, field.end())[1]
            except (ValueError, RecursionError):
                # The body was cut short inside it.
                at = len(text)
    return "".join([*kept, text[at:]])


def _parameter(match: re.Match[str]) -> str:
    name, value = unquote_plus(match[1]), match[2]
    # An address inside an address, as in `?next=…`.
    nested = any(is_secret(inner[1]) for inner in _PARAMETER.finditer(unquote_plus(value)))
    secret = nested or is_secret(name) or (name.lower() in _SECRET_IN_QUERY and len(value) >= 12)
    return f"{match[1]}={MASK}" if secret else match[0]


def _url_in_text(match: re.Match[str]) -> str:
    place = _PLACE.search(match[0], max(len(match[0]) - 30, 0))
    end = place.start() if place else len(match[0])
    return mask_url(match[0][:end]) + match[0][end:]
