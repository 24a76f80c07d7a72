"""Copying what a page has drawn."""

from electroscope.core.model import Model
from electroscope.core.wire import relay_command


class LastFrame(Model):
    data: str
    """A JPEG, in base64."""
    width: float
    """The page's, in device-independent pixels."""
    height: float


@relay_command("recording.frame")
def last_frame(session_id: str) -> LastFrame | None:
    """None if the page has drawn nothing."""
