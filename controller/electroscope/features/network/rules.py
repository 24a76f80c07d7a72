"""Mock rules: which requests they take, and what they answer."""

import json
import re
from http import HTTPStatus

from electroscope.core.model import Model
from electroscope.features.network.protocol import MockAnswer

_GLOB_PART = re.compile(r"\*+|\{[^{}]*\}|[^*{]+|\{")
_ANY_ORIGIN = "[^/]*//[^/]*"
_BODILESS = (204, 205, 304)
_PHRASES = {status.value: status.phrase for status in HTTPStatus}


def glob_regex(glob: str) -> str:
    """A regular expression that Python and JavaScript read alike."""
    query = "" if "?" in glob else r"(\?.*)?"
    return f"^{_ANY_ORIGIN if glob.startswith('/') else ''}{_translate(glob)}{query}(#.*)?$"


def _translate(glob: str) -> str:
    def part(match: re.Match[str]) -> str:
        text = match[0]
        if text.startswith("{") and text.endswith("}"):
            return f"({'|'.join(_translate(choice) for choice in text[1:-1].split(','))})"
        return ".*" if text.startswith("*") else re.escape(text)

    return _GLOB_PART.sub(part, glob)


def glob_wildcard(glob: str) -> str:
    """A pattern for CDP's Fetch domain, which takes in at least all that the glob does."""
    return re.sub(r"(\*|\{[^{}]*\}|[?\\])+", "*", f"{'*' if glob.startswith('/') else ''}{glob}*")


class Rule(Model):
    url: str
    method: str | None = None
    status: int | None = None
    """Absent when the rule only delays or aborts."""
    body: str | None = None
    headers: dict[str, str] | None = None
    delay_ms: int | None = None
    abort: bool | None = None
    times: int | None = None
    """How many more requests it takes."""
    hits: int = 0

    def takes(self, method: str, url: str) -> bool:
        return self.method in (None, method) and re.match(glob_regex(self.url), url) is not None

    def answer(self, origin: str | None) -> MockAnswer:
        if self.status is None:
            return {"mocked": True, "abort": bool(self.abort)}
        body = "" if self.status in _BODILESS else self.body or ""
        headers = {"content-type": _content_type(body), "cache-control": "no-cache"}
        if origin:
            headers |= {**_cors(origin), "access-control-expose-headers": ", ".join(self.headers or ["*"])}
        headers |= {name.lower(): value for name, value in (self.headers or {}).items()}
        # The body is sent as it is, whatever headers were copied from a real response.
        for name in ("content-encoding", "transfer-encoding"):
            headers.pop(name, None)
        return _response(self.status, {**headers, "content-length": str(len(body.encode()))}, body)

    def answer_preflight(self, origin: str | None, method: str, headers: str) -> MockAnswer:
        """The server is not asked for leave to send a request that will never reach it."""
        if self.status is None and not self.abort:
            return {}
        allowed = {"allow-methods": method, "allow-headers": headers or "*", "max-age": "0"}
        return _response(
            204, {**_cors(origin or "*"), **{f"access-control-{k}": v for k, v in allowed.items()}}, ""
        )


def _response(status: int, headers: dict[str, str], body: str) -> MockAnswer:
    phrase = _PHRASES.get(status, "Mocked")
    return {
        "mocked": True,
        "response": {"status": status, "phrase": phrase, "headers": headers, "body": body},
    }


def _cors(origin: str) -> dict[str, str]:
    return {"access-control-allow-origin": origin, "access-control-allow-credentials": "true"}


def _content_type(body: str) -> str:
    try:
        json.loads(body)
    except (ValueError, RecursionError):
        is_page = body.lstrip().lower().startswith(("<!doctype html", "<html"))
        return f"text/{'html' if is_page else 'plain'}; charset=utf-8"
    return "application/json"
