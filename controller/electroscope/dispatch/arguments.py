"""The arguments and results that many tools share."""

from typing import Annotated

from pydantic import Field, field_validator

from electroscope.core.model import Args, Model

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


class ElementArgs(WindowArgs):
    selector: str | None = None
    ref: int | None = None


class Done(Model):
    """Nothing to tell beside `ok`."""
