"""What a tool declares about itself. The layers below the tools go by this, and never by a tool's name."""

from dataclasses import dataclass
from typing import Literal

from electroscope.core.door import Masking

InputKind = Literal["press", "hover", "keys", "scroll", "menu", "other"]
Replay = Literal["step", "wait", "switch", "restart", "comment", "never"]


@dataclass(frozen=True, kw_only=True)
class Traits:
    needs: Literal["nothing", "journal", "app"] = "app"
    """`app` is a running one; `journal` is one that runs or has run."""
    core: bool = False
    """It is in the short list of `--tools core`."""
    read_only: bool = False
    stuck_script: Literal["leave", "interrupt_later", "interrupt"] = "leave"
    """What becomes of a script that still holds the page at the deadline. An action never leaves one."""

    masks: Masking = "all"
    """What its result hides, unless `reveal` is given: `nothing` if the caller has named the very value."""
    types_text: str | None = None
    """The argument that may be a password. It stays secret until `call.keep_secret` says that it is none."""

    input: InputKind = "other"
    """What an action sends. Only `hover` is given what follows the pointer's arrival, `keys` a move of the
    caret, and `scroll` and `menu` a scroll that no input came before. A `press` has done nothing until a
    button goes down."""
    answers_dialog: bool = False
    """The action may answer an open dialog, and then goes on with the action that opened it."""
    tracks_late: bool = False
    """The action may be aimed at another program. It calls `call.track()` if its input is for the app."""

    replay: Replay | None = None
    """How an exported test repeats it: as a `step`; as one that only waits, switches to its result's window
    or restarts the app; as a `comment`, if its ids last for one run; or `never`, the default for reads."""
    expects: str | None = None
    """The field of a read's result that an exported test asserts."""

    @property
    def replayed_as(self) -> Replay:
        return self.replay or ("never" if self.read_only and not self.expects else "step")
