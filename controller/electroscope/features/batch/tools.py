"""Several calls in one."""

from typing import Any

from pydantic import Field

from electroscope.app.call import Call
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Args, Model
from electroscope.dispatch.tool import tool


class Step(Args):
    tool: str
    args: dict[str, Any] | None = None


class BatchArgs(Args):
    steps: list[Step] = Field(min_length=1, max_length=200)

    def deadline_ms(self) -> float:
        # Each step has a deadline of its own.
        return 24 * 3_600_000


class BatchResults(Model):
    results: list[dict[str, Any]]


@tool(needs="nothing", replay="never", masks="nothing")
async def batch(call: Call, args: BatchArgs) -> BatchResults:
    """Run tools in order, and stop at the first failure, whose error has `step` and the `results` so far."""
    if any(step.tool == "batch" for step in args.steps):
        raise bad_argument("A batch cannot hold a batch.", "Put its steps in this one.")
    return BatchResults(results=await run_steps(call, args.steps))


async def run_steps(call: Call, steps: list[Step]) -> list[dict[str, Any]]:
    results: list[dict[str, Any]] = []
    for number, step in enumerate(steps):
        reply = await call.dispatch(step.tool, step.args or {}, cap=False)
        results.append(reply.data)
        call.pictures += reply.pictures
        if failed := reply.error:
            error = f"Step {number} ({step.tool}) failed: {failed.error}"
            raise ToolError(failed.code, failed.reason, error, failed.hint, step=number, results=results)
    return results
