"""State that a feature keeps for one app, such as its requests or its armed dialog answers."""

from typing import TYPE_CHECKING

from electroscope.electron.link import Link
from electroscope.electron.process import Preparing
from electroscope.electron.utilities import UtilityConnected

if TYPE_CHECKING:
    from electroscope.app.app import App
    from electroscope.app.call import Call
    from electroscope.app.element import Element
    from electroscope.core.model import Model


class FeatureState:
    """Each that a feature lists is made before the app runs, and is reached by `app.state(Class)`.

    It lives across restarts and after the app has gone. It subscribes in `__init__`, with `app.intake.on`.
    """

    def __init__(self, app: "App") -> None:
        self.app = app
        app.intake.on(Preparing, lambda _: self.before_launch())
        app.intake.on(UtilityConnected, lambda event: self.utility_connected(event["link"]))

    def before_launch(self) -> None:
        """A new process is about to start. What its first line needs goes to `app.process.stand`."""

    def utility_connected(self, link: Link) -> None:
        """The agent in a utility takes commands from now on. `app.process.utilities` has all of them."""

    async def connected(self) -> None:
        """A new process listens. With the agent, its `ready` is still held back."""

    async def complete_records(self) -> None:
        """Wait a moment for what the newest records still lack. Someone is about to read them."""

    def in_force(self) -> list[str]:
        """One line for each rule, mock or emulation that makes the app's world differ from the real one."""
        return []

    def call_succeeded(self, call: "Call", result: "Model") -> None:
        """A tool, of whichever feature, has its result."""

    async def explain_no_match(self, element: "Element") -> None:
        """Raise a better error than `no_match`, if there is one."""
