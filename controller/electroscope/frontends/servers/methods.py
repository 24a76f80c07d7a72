"""The socket's own methods, which are no tools: what each takes and gives. Docstrings go into OpenRPC."""

from pydantic import Field

from electroscope.core.model import Args, Model
from electroscope.core.records import Kind
from electroscope.dispatch.arguments import Done


class Subscribe(Args):
    """Send each new journal record as an `event` notification. Replaces this connection's subscription."""

    kinds: list[Kind] = Field(["action", "console", "network", "ipc", "window", "dialog"], min_length=1)
    since: int | None = Field(None, ge=0)
    """A cursor: begin with the kept records after it."""


class Subscribed(Model):
    kinds: list[Kind]
    cursor: int
    """Events begin after this `seq`."""


class Unsubscribe(Args):
    """End this connection's subscription."""


class Cancel(Args):
    """Cancel a call of this connection. That call answers with the reason `cancelled`."""

    id: int | float | str


class Cancelled(Model):
    cancelled: bool
    """False if no call with that id was running."""


METHODS: dict[str, tuple[type[Args], type[Model]]] = {
    "subscribe": (Subscribe, Subscribed),
    "unsubscribe": (Unsubscribe, Done),
    "rpc.cancel": (Cancel, Cancelled),
}
