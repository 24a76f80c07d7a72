"""An app's mock rules, across its restarts."""

import asyncio

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.electron.link import Link
from electroscope.electron.protocol import Listening
from electroscope.features.network import protocol
from electroscope.features.network.capture import NetworkCapture
from electroscope.features.network.rules import Rule, glob_regex, glob_wildcard

_RULES_SECONDS = 2


class Mocks(FeatureState):
    """The agents hold a request whose address fits a rule, and ask here."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rules: list[Rule] = []
        """Newest first, which is the order that they are tried in."""
        self.schemes: set[str] = set()
        """Those that the app serves with `protocol.handle`."""
        self._delays: dict[asyncio.Event, Rule] = {}
        self._listeners_watched = self._listeners_used = False
        self._browser = ""
        self._publishing = asyncio.Lock()
        app.intake.on(protocol.MockAsked, self._asked)
        app.intake.on(protocol.MocksIdle, self._idle)
        app.intake.on(protocol.SchemeHandled, lambda event: self.schemes.add(event["scheme"]))
        app.intake.on(Listening, self._listening)
        app.intake.on(protocol.ListenersWatched, lambda _: setattr(self, "_listeners_watched", True))
        app.intake.on(protocol.ListenersUsed, lambda _: setattr(self, "_listeners_used", True))

    @property
    def unreliable(self) -> bool:
        """Electron 41's flaw, which only an agent that was there from the start can work around."""
        return self._browser.startswith("Chrome/146.") and not self._listeners_watched

    def before_launch(self) -> None:
        self.app.process.stand("mocks", self._patterns())

    async def connected(self) -> None:
        if self.rules:
            await self.publish()

    def utility_connected(self, link: Link) -> None:
        self.app.intake.spawn(link.call(protocol.set_patterns(self._patterns())))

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

    async def publish(self) -> bool:
        """Whether every process has taken the rules. A busy one takes them when it is free."""
        async with self._publishing:
            process, request = self.app.process, protocol.set_patterns(self._patterns())
            process.stand("mocks", self._patterns())
            taken = True
            # Main first: it has to be ready before windows are intercepted.
            for links in ([process.main], [process.relay, *process.utilities.connected()]):
                calls = [self.app.intake.spawn(link.call(request)) for link in links]
                taken &= not (await asyncio.wait(calls, timeout=_RULES_SECONDS))[1]
            return taken

    def _patterns(self) -> list[protocol.Pattern]:
        return [
            {"regex": glob_regex(rule.url), "wildcard": glob_wildcard(rule.url), "method": rule.method}
            for rule in self.rules
        ]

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
            if "inHandler" in event:
                self.app.state(NetworkCapture).mark_mocked(event["method"], event["url"])
        self.app.intake.spawn(self._answer(event["peer"], event["id"], answer, rule))

    def _use(self, rule: Rule) -> None:
        rule.hits += 1
        if rule.times is not None:
            rule.times -= 1
            if not rule.times:
                self.rules = [other for other in self.rules if other is not rule]
                self.app.intake.spawn(self.publish())

    async def _answer(self, peer: str, held: int, answer: protocol.MockAnswer, rule: Rule | None) -> None:
        over = asyncio.Event()
        if rule and rule.delay_ms:
            self._delays[over] = rule
            asyncio.get_running_loop().call_later(rule.delay_ms / 1000, over.set)
        else:
            over.set()
        process = self.app.process
        try:
            link = {"main": process.main, "relay": process.relay}.get(peer) or await process.utilities.link(
                peer
            )
            await link.call(protocol.answer_request(held, answer))
            await over.wait()
            await link.call(protocol.release_request(held))
        finally:
            self._delays.pop(over, None)
