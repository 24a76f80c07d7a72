"""The one door that every reply, event, log line and export passes on its way out."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar
from urllib.parse import quote, quote_plus

from electroscope.core.errors import ToolError
from electroscope.core.masking import MASK, is_secret, mask_body, mask_urls, mask_value
from electroscope.core.model import Model, NamedValue

_M = TypeVar("_M", bound=Model)
Masking = Literal["all", "addresses", "nothing"]

_FLAG = re.compile(r"""(?<![\w-])(?:-*([\w.-]+)=|--([\w-]+) (?!-))(?:"([^"]*)"|'([^']*)'|(\S+))""")
_PASSWORD_IN_URL = re.compile(r"://[^/:@\s]*:([^/\s]+)@")
_SHORTEST = 8
_SHORTEST_WORD = 12
_SHORTEST_INHERITED = 16


class Door:
    """Masks what looks like a credential, and the very values that are known to be: those that the app was
    started with, and those typed into its password fields."""

    def __init__(self) -> None:
        self._known: set[str] = set()

    def learn(self, secret: str, shortest: int = _SHORTEST) -> None:
        """Not one that is short, or a plain word: masking it everywhere would garble other text."""
        if len(secret) >= max(shortest, _SHORTEST_WORD * secret.isalpha()) and not secret.startswith("/"):
            self._known |= {secret, json.dumps(secret)[1:-1], quote(secret, safe=""), quote_plus(secret)}

    def learn_launch(
        self, words: Iterable[str], given: Mapping[str, str], inherited: Mapping[str, str]
    ) -> None:
        """`words` are the command and its arguments; the others, its environment."""
        line = " ".join(words)
        named = [(flag[1] or flag[2], flag[3] or flag[4] or flag[5] or "") for flag in _FLAG.finditer(line)]
        for pairs, shortest in (
            (named, _SHORTEST),
            (given.items(), _SHORTEST),
            (inherited.items(), _SHORTEST_INHERITED),
        ):
            for name, value in pairs:
                if is_secret_variable(name):
                    self.learn(value, shortest)
        for password in _PASSWORD_IN_URL.findall(" ".join([line, *given.values()])):
            self.learn(password)

    def known_masked(self, text: str) -> str:
        for secret in sorted((one for one in self._known if one in text), key=len, reverse=True):
            text = text.replace(secret, MASK)
        return text

    def text(self, text: str) -> str:
        return mask_body(self.known_masked(text))

    def value(self, value: Any) -> Any:
        """Any JSON value."""
        return mask_value(_each_text(value, self.known_masked) if self._known else value)

    def result(self, result: _M, masking: Masking = "all") -> _M:
        """A copy, if anything in it is masked. A model's field names are ours, and say nothing of a secret;
        the keys of a dict are the app's."""
        if masking == "nothing":
            return result

        def masked(value: Any) -> Any:
            if isinstance(value, Model):
                return self.result(value, masking)
            if isinstance(value, list) and value and isinstance(value[0], Model):
                return [masked(item) for item in value]
            if masking == "all":
                return self.value(value)
            return _each_text(value, lambda text: mask_urls(self.known_masked(text)))

        changed = {name: new for name, old in result if old and (new := masked(old)) != old}
        if isinstance(result, NamedValue) and vars(result)["value"] and is_secret(result.value_name or ""):
            changed["value"] = MASK
        return result.model_copy(update=changed) if changed else result

    def error(self, error: ToolError) -> ToolError:
        # The results of a batch's steps have passed already.
        details = {name: one if name == "results" else self.value(one) for name, one in error.details.items()}
        return ToolError(error.code, error.reason, self.text(error.error), self.text(error.hint), **details)


def is_secret_variable(name: str) -> bool:
    """Of an environment variable or a flag."""
    return is_secret(name, surely=True) or bool(re.search(r"[_-](key|pass|pwd)$", name, re.IGNORECASE))


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_text(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
