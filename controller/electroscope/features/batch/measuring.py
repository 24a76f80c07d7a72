"""What the tools that measure some steps share."""

import contextlib
from collections.abc import Iterator

from electroscope.app.call import Call
from electroscope.core.errors import ToolError


class _Measuring:
    tool: str | None = None


@contextlib.contextmanager
def alone(call: Call) -> Iterator[None]:
    """One measurement would measure the other."""
    measuring = call.session.kept(_Measuring)
    if measuring.tool:
        hint = f"Wait for its result, and leave {call.tool} out of its steps."
        raise ToolError("ERROR", "measuring", f"{measuring.tool} is under way.", hint)
    measuring.tool = call.tool
    try:
        yield
    finally:
        measuring.tool = None
