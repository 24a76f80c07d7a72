"""What each platform provides. Its calls block, and all places are in physical pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from electroscope.core.geometry import Rect

if TYPE_CHECKING:
    from PIL.Image import Image

Button = Literal["left", "right", "middle"]


@dataclass(frozen=True)
class NativeWindow:
    id: int
    pid: int
    app_name: str
    title: str
    bounds: Rect
    frame: Rect
    """With the window manager's title bar and borders."""
    on_screen: bool
    active: bool
    popup: bool
    """A menu or a list, which the window manager does not manage."""
    holds: int = 0
    """The window of which it is a modal dialog."""


class Backend(Protocol):
    def size(self) -> tuple[int, int, float]:
        """Width, height and scale factor."""

    def windows(self) -> list[NativeWindow]:
        """From the back to the front. Empty where windows are known only by their accessibility trees."""

    def is_partial(self) -> bool:
        """Whether it reaches only some of the windows that the user sees, as XWayland does."""

    def tree_bus(self) -> str | None:
        """The address of the accessibility bus, where the display keeps one."""

    def grab(self, window: NativeWindow | None) -> "Image": ...

    def activate(self, window_id: int) -> None: ...

    def move(self, x: float, y: float) -> None: ...

    def button(self, button: Button, down: bool, again: bool = False) -> None:
        """`again`: it is the second or third press of one click."""

    def wheel(self, dx: int, dy: int) -> None:
        """In notches, to the right and down."""

    def key(self, key: str, down: bool, ahead: Sequence[str] = ()) -> None:
        """A character, or a key as a page names it. `ahead` are the keys that will follow."""

    def is_open(self) -> bool: ...

    def close(self) -> None: ...
