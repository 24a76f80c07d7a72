"""What of a value another run of the app will give again. No I/O."""

import re
from typing import Any
from urllib.parse import urlsplit

from electroscope.core.masking import MASK

_PASSING_TEXT = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d|\d\d?:\d\d:\d\d|(?<!\d)[12]\d{9}(\d{3})?(?!\d)"  # a time
    r"|(?i:[\da-f]{8}(-[\da-f]{4}){3})|(?=[a-zA-Z_-]*\d)(?=[\d_-]*[a-zA-Z])(?<![\w-])[a-zA-Z\d]{10,}"  # an id
    r"|(?=[\w-]*[a-z])(?=[\w-]*[A-Z])(?<![\w-])[\w-]{21}(?![\w-])"  # a Nano ID
    r"|(localhost|127\.0\.0\.1|\[::1\]):\d|^(file:|[A-Za-z]:\\|/(tmp|var|private|home|Users|root)/)",
    re.ASCII,
)
_PASSING_KEY = re.compile(
    r"(?i:^(pid|port|now|elapsed|took|nonce)$|duration|uptime|time(stamp)?$)|[a-z](At|Ms)$|_(at|ms)$"
)
_DECIMALS = 4


class Anything:
    """Stands for a value that differs from run to run."""


def lasting(value: Any) -> Any:
    """With `Anything` in place of times, random ids, ports, temporary paths and what is masked."""
    if isinstance(value, dict):
        if any(map(_passes, value)):
            return Anything
        return {key: Anything if _PASSING_KEY.search(key) else lasting(item) for key, item in value.items()}
    if isinstance(value, list):
        return [lasting(item) for item in value]
    return Anything if _passes(value) else value


def lasting_path(url: str) -> str:
    """An address's path, with `*` for each part that will not come again."""
    return "/".join("*" if _passes(part) else part for part in (urlsplit(url).path or "/").split("/"))


def _passes(value: Any) -> bool:
    if isinstance(value, float) and round(value, _DECIMALS) != value:
        return True
    return MASK in str(value) or bool(_PASSING_TEXT.search(str(value)))
