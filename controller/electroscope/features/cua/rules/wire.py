"""What the cua_* tools put on the wire, which is snake_case as in cua-driver."""

from typing import Any, Literal

from pydantic import ConfigDict

from electroscope.core.errors import Code, ToolError
from electroscope.core.model import Model


class CuaModel(Model):
    model_config = ConfigDict(alias_generator=None)


class Escalation(CuaModel):
    recommended: Literal["px", "foreground"]
    reason: str


def refusal(code: Code, reason: str, error: str, hint: str, **details: Any) -> ToolError:
    """An action that was not sent."""
    return ToolError(code, reason, error, hint, effect="refused", **details)


def background_unavailable(why: str, event_kind: str, hint: str = "") -> ToolError:
    return refusal(
        "ERROR",
        "background_unavailable",
        f"background_unavailable: {why}.",
        f'{hint} Send this one action again with delivery_mode: "foreground".'.lstrip(),
        event_kind=event_kind,
        escalation=Escalation(recommended="foreground", reason=why).to_json(),
    )
