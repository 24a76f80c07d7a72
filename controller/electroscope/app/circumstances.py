"""What else is so when a call fails, and may be why."""

from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.app.window import Window
from electroscope.core import builds
from electroscope.core.errors import ToolError

_MAY_BE_EARLY = ("no_match", "timeout")


def still_loading(window: Window | None) -> str | None:
    """A page's own scripts have all run by `DOMContentLoaded`."""
    loading = window and window.url and not window.stage
    return "The page is still loading." if loading else None


def in_circumstances(call: Call, failure: ToolError) -> ToolError:
    """A copy, since one error may end several calls."""
    if call.traits.needs != "app" or failure.code == "BAD_ARGUMENT" or not call.session.app:
        return failure
    build = builds.warning(call.app.journal.read(["window"]))
    loading = still_loading(call.used_window) if failure.reason in _MAY_BE_EARLY else None
    # A batch fails with its step's hint.
    hint = join_hints(*(one for one in (build, loading) if one and one not in failure.hint), failure.hint)
    return ToolError(failure.code, failure.reason, failure.error, hint or "", **failure.details)
