"""Reads what the security checklist asks about. It runs none of the app's handlers."""

import asyncio
from pathlib import Path

from electroscope.app.call import Call
from electroscope.app.window import Window
from electroscope.core.errors import ToolError
from electroscope.core.records import RequestRecord
from electroscope.electron.protocol import cdp
from electroscope.electron.spec import Attach, Launch
from electroscope.features.audit import rules
from electroscope.features.audit.findings import Fault
from electroscope.features.audit.fuses import read_fuses
from electroscope.features.audit.protocol import AppSetup, app_setup, exposed_ipc

_PAGE_SECONDS = 5
_FIRST_CHROMIUM_TO_TELL_CSP = 117
BEYOND_US = "what handlers decide, IPC senders, shell.openExternal's arguments, and Electron's age"


async def security_faults(call: Call, windows: list[Window], unchecked: list[str]) -> list[Fault]:
    app, spec = call.app, call.session.runner and call.session.runner.spec
    setup = await app.main(app_setup(list(rules.SWITCHES))) if app.has_agent else None
    requests = [one for one in app.journal.read(["network"]) if isinstance(one, RequestRecord)]
    pages = [
        rules.PageFacts(
            window.id,
            window.url,
            window.kind == "webview",
            [one.url for one in requests if one.window_id == window.id],
            setup.contents.get(str(window.id)) if setup else None,
        )
        for window in windows
    ]
    await asyncio.gather(
        *(_read(window, page, unchecked) for window, page in zip(windows, pages, strict=True))
    )
    faults = [fault for page in pages for fault in rules.page_faults(page)]
    if setup:
        we_disabled_it = not isinstance(spec, Attach) and spec and not spec.sandbox
        faults += rules.switch_faults(
            [s for s in setup.switches if not (s == "no-sandbox" and we_disabled_it)]
        )
    binary = Path(setup.executable) if setup else spec.executable if isinstance(spec, Launch) else None
    if binary and (fuses := await asyncio.to_thread(read_fuses, binary)):
        faults += rules.fuse_faults(fuses, setup.packaged if setup else True)
    else:
        unchecked.append("fuses: the app's executable could not be read")
    unchecked += _gaps(setup)
    return faults


async def _read(window: Window, page: rules.PageFacts, unchecked: list[str]) -> None:
    # An empty page has no content to protect, and an error page is Chromium's.
    if window.url.startswith("about:"):
        return
    try:
        if window.blocked:
            raise window.blocked
        async with asyncio.timeout(_PAGE_SECONDS):
            page.exposed = await window.run(exposed_ipc())
            # As Chromium enforces them, whether from the server, a webRequest listener or a meta tag.
            status = await window.cdp("Network.getSecurityIsolationStatus", {"frameId": window.target_id})
    except (ToolError, TimeoutError) as error:
        unchecked.append(
            f"the CSP and globals of window {window.id}: {getattr(error, 'error', 'it is busy')}"
        )
        return
    # The field is left out both where there is no policy, and by a Chromium that does not know it.
    product = (await window.process.relay.call(cdp("Browser.getVersion")))["product"]
    if int(product.partition("/")[2].partition(".")[0]) < _FIRST_CHROMIUM_TO_TELL_CSP:
        unchecked.append("CSP: this Electron does not tell")
    else:
        policies = status["status"].get("csp", [])
        page.policies = [one["effectiveDirectives"] for one in policies if one["isEnforced"]]


def _gaps(setup: AppSetup | None) -> list[str]:
    if not setup:
        return ["preferences, handlers and switches: no agent runs in the main process"]
    gaps = []
    if any(one.preferences is None for one in setup.contents.values()):
        gaps.append("webPreferences: this Electron does not tell")
    if any(None in (one.guards_opening, one.guards_permissions) for one in setup.contents.values()):
        gaps.append("window-open and permission handlers: they may have been set before attach_app")
    return gaps
