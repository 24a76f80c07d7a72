"""Auditing the running app."""

import asyncio
from typing import get_args

from electroscope.app.call import Call
from electroscope.core.model import Model
from electroscope.dispatch.arguments import Milliseconds, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.audit.accessibility import accessibility_faults
from electroscope.features.audit.findings import Fault, Finding, Kind, fold, summary_of
from electroscope.features.audit.security import BEYOND_US, security_faults

_SPARE_SECONDS = 1


class AuditArgs(WindowArgs):
    kinds: list[Kind] | None = None
    rule: str | None = None
    """List this one's places."""
    timeout_ms: Milliseconds = 60_000


class Audit(Model):
    summary: str
    findings: list[Finding]
    unchecked: list[str] | None = None
    """What the audit could not look at."""


@tool(read_only=True, masks="addresses")
async def audit(call: Call, args: AuditArgs) -> Audit:
    """Check all windows with axe-core and Electron's security checklist."""
    kinds = args.kinds or get_args(Kind)
    await call.app.sync()
    if args.window_id is None:
        windows = [window for window in call.app.windows.open.values() if window.url]
    else:
        windows = [await call.window(usable=False)]
    faults: list[Fault] = []
    unchecked: list[str] = []
    if "security" in kinds:
        faults += await security_faults(call, windows, unchecked)
    if "accessibility" in kinds:
        seen = [one for one in windows if args.window_id is not None or (one.visible and not one.detached)]
        if hidden := [str(window.id) for window in windows if window not in seen]:
            unchecked.append(
                f"accessibility of hidden windows, unless given as windowId: {', '.join(hidden)}"
            )
        seconds = call.remaining_ms / 1000 - _SPARE_SECONDS
        for found in await asyncio.gather(*(accessibility_faults(one, seconds, unchecked) for one in seen)):
            faults += found
        windows = windows if "security" in kinds else seen
    findings = fold([fault for fault in faults if args.rule in (None, fault.rule)], in_full=bool(args.rule))
    summary = summary_of(findings, len(windows))
    if args.rule and not findings:
        broken = ", ".join(sorted({fault.rule for fault in faults})) or "none"
        summary = f"Nothing breaks a rule {args.rule!r}. The rules that are broken: {broken}."
    if unchecked:
        summary += " The audit is incomplete: see unchecked."
    unchecked += [BEYOND_US] * ("security" in kinds)
    return Audit(summary=summary, findings=findings, unchecked=list(dict.fromkeys(unchecked)) or None)
