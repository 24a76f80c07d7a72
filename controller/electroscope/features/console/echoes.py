"""With --enable-logging, Chromium repeats the windows' lines on stderr. Anything else can look the same."""

import asyncio
import re
from collections.abc import Callable

from electroscope.app.intake import Intake
from electroscope.electron.protocol import Output
from electroscope.features.console.protocol import ConsoleLine, Receipt

_ECHO = re.compile(r'\[\d+:[\d:/.]+:\w+:CONSOLE[:(]\d+\)?\] "(.*?)(?:", source: .*)?$', re.MULTILINE)
_WAIT_SECONDS = 1
_KEPT = 30_000


def _key(text: str) -> str:
    return text[:60].partition("\n")[0].rstrip()


class Echoes:
    def __init__(self, intake: Intake, keep: Callable[[Output], None]) -> None:
        self._intake = intake
        self._keep = keep
        self._heard: dict[str, None] = {}
        intake.on(Receipt, lambda event: self._hear(event["text"]))
        intake.on(ConsoleLine, lambda event: self._hear(event["text"]))

    def takes(self, output: Output) -> bool:
        """Whether it looks like an echo. If no window turns out to have logged it, it goes to `keep`."""
        if "level" in output or not (echo := _ECHO.match(output["text"])):
            return False
        if _key(echo[1]) not in self._heard:
            self._intake.spawn(self._keep_unless_heard(output, _key(echo[1])))
        return True

    def _hear(self, text: str) -> None:
        if len(self._heard) >= _KEPT:
            self._heard = dict.fromkeys(list(self._heard)[_KEPT // 2 :])
        self._heard[_key(text)] = None

    async def _keep_unless_heard(self, output: Output, key: str) -> None:
        await asyncio.sleep(_WAIT_SECONDS)
        if key not in self._heard:
            self._keep(output)
