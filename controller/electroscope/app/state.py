"""State that a feature keeps for one app, such as its requests or its armed dialog answers."""

from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from electroscope.app.app import App


class Part:
    """Every subclass is made once per start_app, before the app runs, and is reached by `app.part(Class)`.

    It lives across restarts and after the app has gone. It subscribes in `__init__`, with
    `app.intake.on(event, handler)`.
    """

    registry: ClassVar[list[type["Part"]]] = []

    def __init_subclass__(cls) -> None:
        Part.registry.append(cls)

    def __init__(self, app: "App") -> None:
        self.app = app

    async def connected(self) -> None:
        """A new process listens. With the agent, its `ready` is still held back."""
