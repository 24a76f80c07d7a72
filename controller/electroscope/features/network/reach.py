"""Says where a mock rule does not hold, so that no request reaches a real server unannounced."""

import asyncio
import contextlib
import re

from electroscope.app.app import App
from electroscope.core.errors import ToolError
from electroscope.core.text import shorten
from electroscope.features.network import protocol
from electroscope.features.network.capture import NetworkCapture
from electroscope.features.network.mocks import Mocks
from electroscope.features.network.rules import Rule, glob_regex

UNSEEN = (
    "requests of other programs that the app starts, of utility processes that ran before attach_app and of "
    "native modules, raw sockets, Node's modules used in a window, WebRTC, and data: addresses"
)
_SCHEME = re.compile(r"([a-z][\w+.-]*):")
_ANSWER_SECONDS = 1


async def gaps(app: App, rule: Rule) -> list[str]:
    """By the rule's own scheme, and by the requests that the app has made so far."""
    reached = {"http", "https", *app.state(Mocks).schemes}
    fits = re.compile(glob_regex(rule.url)).match
    seen = [one for one in app.state(NetworkCapture).exchanges.values() if fits(one.url)]
    rows = [one.record for one in seen if rule.method in (None, one.record.method)]
    addresses = [rule.url, *(row.url for row in rows if row.source == "renderer")]
    schemes = {found[1] for url in addresses if (found := _SCHEME.match(url))} - reached
    said = []
    if schemes:
        names = shorten(", ".join(f"{scheme}:" for scheme in sorted(schemes)), 100)
        said.append(
            f"In windows the rule does not reach {names} addresses, but only http, https and the schemes "
            "that the app has given to protocol.handle since Electroscope joined it."
        )
    if any(row.resource_type == "http2" for row in rows):
        said.append("An http2 session still connects to its server, and fails if that is down.")
    with contextlib.suppress(ToolError, TimeoutError):
        if workers := await asyncio.wait_for(app.relay(protocol.unreachable_workers()), _ANSWER_SECONDS):
            names = shorten(", ".join(workers), 200)
            said.append(f"It does not reach a shared worker that runs already ({names}): call restart_app.")
    if app.process.hello and not app.process.hello["early"]:
        said.append("It does not reach utility processes, workers or http2 sessions from before attach_app.")
    return said
