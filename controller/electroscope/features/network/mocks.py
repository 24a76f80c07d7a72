"""An app's mock rules, across its restarts."""

import asyncio
import contextlib

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.core.errors import ToolError
from electroscope.electron.link import Link
from electroscope.electron.protocol import Listening
from electroscope.features.network import protocol
from electroscope.features.network.rules import Rule, glob_regex, glob_wildcard

_RULES_SECONDS = 2


class Mocks(FeatureState):
    """The agents hold a request whose address fits a rule, and ask here."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rules: list[Rule] = []
        """Newest first, which is the order that they are tried in."""
        self._delays: dict[asyncio.Event, Rule] = {}
        self._listeners_watched = self._listeners_used = False
        self._browser = ""
        self._publishing = asyncio.Lock()
        app.intake.on(protocol.MockAsked, self._asked)
        app.intake.on(protocol.MocksIdle, self._idle)
        app.intake.on(Listening, self._listening)
        app.intake.on(protocol.ListenersWatched, lambda _: setattr(self, "_listeners_watched", True))
        app.intake.on(protocol.ListenersUsed, lambda _: setattr(self, "_listeners_used", True))

    @property
    def unreliable(self) -> bool:
        """Electron 41's flaw, which only an agent that was there from the start can work around."""
        return self._browser.startswith("Chrome/146.") and not self._listeners_watched

    async def connected(self) -> None:
        if self.rules:
            await self.publish()

    def in_force(self) -> list[str]:
        return [f"network_mock {rule.method or 'any method'} {rule.url}" for rule in self.rules]

    def add(self, rule: Rule) -> None:
        others = [old for old in self.rules if rule.times or (old.url, old.method) != (rule.url, rule.method)]
        self.rules = [rule, *others]

    def clear(self, url: str | None) -> None:
        """Requests that these rules are delaying go on at once."""
        self.rules = [rule for rule in self.rules if url not in (None, rule.url)]
        for over, rule in self._delays.items():
            if url in (None, rule.url):
                over.set()

    async def publish(self) -> None:
        """Main first: it has to be ready before windows are intercepted. A busy one takes the rules later."""
        async with self._publishing:
            patterns: list[protocol.Pattern] = [
                {"regex": glob_regex(rule.url), "wildcard": glob_wildcard(rule.url), "method": rule.method}
                for rule in self.rules
            ]
            for link in (self.app.process.main, self.app.process.relay):
                with contextlib.suppress(ToolError, TimeoutError):
                    await asyncio.wait_for(link.call(protocol.set_patterns(patterns)), _RULES_SECONDS)

    def _idle(self, _event: protocol.MocksIdle) -> None:
        self.app.intake.spawn(self.app.main(protocol.stop_intercepting()))

    def _listening(self, event: Listening) -> None:
        self._browser = event["product"]

    def _asked(self, event: protocol.MockAsked) -> None:
        rule = next((rule for rule in self.rules if rule.takes(event["method"], event["url"])), None)
        answer: protocol.MockAnswer = {}
        if rule and "preflight" in event:
            answer, rule = (
                rule.answer_preflight(event.get("origin"), event["method"], event["preflight"]),
                None,
            )
        elif rule:
            answer = rule.answer(event.get("origin"))
            answer["overNetwork"] = self._listeners_used or not self._listeners_watched
            self._use(rule)
        link = self.app.process.main if event["peer"] == "main" else self.app.process.relay
        self.app.intake.spawn(self._answer(link, event["id"], answer, rule))

    def _use(self, rule: Rule) -> None:
        rule.hits += 1
        if rule.times is not None:
            rule.times -= 1
            if not rule.times:
                self.rules = [other for other in self.rules if other is not rule]
                self.app.intake.spawn(self.publish())

    async def _answer(self, link: Link, held: int, answer: protocol.MockAnswer, rule: Rule | None) -> None:
        over = asyncio.Event()
        if rule and rule.delay_ms:
            self._delays[over] = rule
            asyncio.get_running_loop().call_later(rule.delay_ms / 1000, over.set)
        else:
            over.set()
        try:
            await link.call(protocol.answer_request(held, answer))
            await over.wait()
            await link.call(protocol.release_request(held))
        finally:
            self._delays.pop(over, None)
