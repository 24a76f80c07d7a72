"""What the supervisor, and the agents in main and the utilities, are asked for a profile."""

from typing import Any, NotRequired

from electroscope.core.model import Model
from electroscope.core.records import Utility
from electroscope.core.wire import Event, event, main_command, relay_command


@event("profiling.begun")
class SamplingBegun(Event):
    utility: NotRequired[Utility]


@event("profiling.sampled")
class Sampled(Event):
    """When it is told to stop, or exits."""

    utility: NotRequired[Utility]
    profile: Any
    """V8's."""


class Finished(Model):
    stream: str
    """For CDP's `IO.read`."""
    overflowed: bool


@main_command("profiling.start")
def start_sampling(first: list[str]) -> None:
    """`first` are methods of CDP's to run before it."""


@main_command("profiling.stop")
def stop_sampling() -> None: ...


@relay_command("profiling.finish")
def finish_trace() -> Finished: ...
