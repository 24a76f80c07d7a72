"""The arguments and results that many tools share."""

import os
from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from electroscope.core.model import Args, Model
from electroscope.core.paths import as_path


def _as_meant(given: str) -> str:
    """A path as people paste one: with spaces or quotes around it, or as a `file:` URL."""
    if os.path.lexists(given):
        return given
    path = given.strip()
    if len(path) > 1 and path[0] == path[-1] and path[0] in "\"'":
        path = path[1:-1]
    return as_path(f"file:{path[5:]}") if path.lower().startswith("file:") else path


PathText = Annotated[str, AfterValidator(_as_meant)]
Milliseconds = Annotated[int, Field(ge=0, le=3_600_000)]


class TimedArgs(Args):
    timeout_ms: Milliseconds = 5000

    @field_validator("timeout_ms")
    @classmethod
    def _zero_is_the_default(cls, given: int) -> int:
        """To Playwright it means no limit, which no call has."""
        return given or int(cls.model_fields["timeout_ms"].default)

    def deadline_ms(self) -> float:
        return self.timeout_ms


class WindowArgs(TimedArgs):
    window_id: int | None = None


class RevealArgs(Args):
    reveal: bool = False


class ElementArgs(WindowArgs):
    selector: str | None = None
    ref: int | None = None


class Done(Model):
    """Nothing to tell beside `ok`."""
