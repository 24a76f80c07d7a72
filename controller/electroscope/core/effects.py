"""What followed an action."""

from electroscope.core.model import Model


class Effects(Model):
    changed: bool


class ActionResult(Model):
    """The base of every action's result."""

    effects: Effects | None = None
