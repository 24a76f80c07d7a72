"""An app's IPC rules, across its restarts. Main applies them."""

import asyncio

from electroscope.app.app import App
from electroscope.app.state import FeatureState
from electroscope.features.ipc.protocol import IpcRule, RuleUsed, set_rules

_RULES_SECONDS = 2


class IpcMocks(FeatureState):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rules: list[IpcRule] = []
        """Newest first, which is the order that they are tried in."""
        self._made: list[IpcRule] = []
        """Those that are used up or replaced too: one may still be delaying a message."""
        app.intake.on(RuleUsed, self._used)

    @property
    def next_id(self) -> int:
        return len(self._made) + 1

    def before_launch(self) -> None:
        self.app.process.stand("ipc-mocks", [rule.to_json() for rule in self.rules])

    def in_force(self) -> list[str]:
        return [f"ipc_mock {rule.channel}" for rule in self.rules]

    def add(self, rule: IpcRule) -> None:
        self._made.append(rule)
        self.rules = [rule, *(old for old in self.rules if rule.times or old.channel != rule.channel)]

    def clear(self, channel: str | None) -> list[int]:
        """Returns the ids for `publish`."""
        self.rules = [rule for rule in self.rules if channel not in (None, rule.channel)]
        return [rule.id for rule in self._made if channel in (None, rule.channel)]

    async def publish(self, cleared: list[int]) -> bool:
        """Whether main has taken the rules. A busy one takes them when it is free."""
        self.before_launch()
        call = self.app.intake.spawn(self.app.main(set_rules(self.rules, cleared)))
        if done := (await asyncio.wait([call], timeout=_RULES_SECONDS))[0]:
            call.result()
        return bool(done)

    def _used(self, event: RuleUsed) -> None:
        rule = self._made[event["id"] - 1]
        rule.hits += 1
        if rule.times:
            rule.times -= 1
            self.rules = [one for one in self.rules if one.times != 0]
