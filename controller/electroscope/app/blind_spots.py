"""What could not be seen in this run, and what was seen to work: for `capabilities`, and for each reply."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from electroscope.core.text import shorten
from electroscope.electron.protocol import Blind, CheckPassed, ChecksDone

if TYPE_CHECKING:
    from electroscope.app.app import App

_CHECK_SECONDS = 3
_WHY_CHARS = 200
_MAX_NAMED = 5
_WINDOW_CHECK = "ipc.windows"
_NO_WINDOW_HEARD = "No window's test message reached main"
_NO_PRELOAD = ("about:", "chrome:", "chrome-error:", "devtools:")

_RESTS_ON = {
    "console": ("console", "app.sources", "app.opening", "processes"),
    "network": ("network", "app.opening", "processes"),
    "ipc": ("ipc", "app.preloads", "processes"),
    "window": ("windows", "app.targets", "app.opening", "lifecycle"),
    "dialog": ("dialogs", "menus.context"),
    "menus": ("menus",),
    "effects": ("effects", "menus.clicks", "app.page-features"),
}
"""The probes, taps and page features behind each kind of record or reply. A name covers its parts."""
EFFECTS = ("effects", "console", "network", "ipc", "window", "dialog")
"""An action's effects are drawn from all of these."""

_NEEDS_AGENT = {"ipc": "IPC", "dialog": "main's dialogs and menus"}


class _Run:
    def __init__(self) -> None:
        self.failed: dict[tuple[str, int | None, bool], str] = {}
        """Why, by the part's name, its window if it has one, and whether it is main's."""
        self.works: set[str] = set()
        self.checked = False


def _is_in(what: str, names: Collection[str]) -> bool:
    return any(what == name or what.startswith(f"{name}.") for name in names)


class BlindSpots:
    def __init__(self, app: "App") -> None:
        self.app = app
        self._run = _Run()
        app.intake.on(Blind, self._blind)
        app.intake.on(CheckPassed, self._works)
        app.intake.on(ChecksDone, lambda _: setattr(self._run, "checked", True))

    def forget(self) -> None:
        """Another process starts."""
        self._run = _Run()

    def add(self, what: str, why: str, window_id: int | None = None, *, in_main: bool = False) -> None:
        self._run.failed.setdefault((what, window_id, in_main), shorten(why, _WHY_CHARS))

    def _blind(self, event: Blind) -> None:
        self.add(event["what"], event["why"], event.get("windowId"), in_main="source" in event)

    def _works(self, event: CheckPassed) -> None:
        self._run.works.add(event["what"])
        if event["what"] == _WINDOW_CHECK:
            self._run.failed.pop((_WINDOW_CHECK, None, True), None)

    def in_main(self, what: str) -> str | None:
        """Why that probe or part of the main agent failed, if it did."""
        return self._run.failed.get((what, None, True))

    def _main_misses(self, probe: str) -> bool:
        return any(in_main and _is_in(what, [probe]) for what, _, in_main in self._run.failed)

    async def check(self) -> None:
        """Wait for the main agent's self-checks, and for a loaded window's test message."""
        hello, run, window = self.app.process.hello, self._run, self.app.windows.current()
        if not hello:
            return
        loaded = window and window.url and window.stage == "load" and not window.url.startswith(_NO_PRELOAD)

        def awaits_window() -> bool:
            settled = _WINDOW_CHECK in run.works or self._main_misses("ipc")
            return bool(loaded and hello["early"] and not settled)

        await self.app.intake.until(
            lambda: not self.app.has_agent or (run.checked and not awaits_window()), _CHECK_SECONDS
        )
        if run.checked and awaits_window() and self.app.has_agent:
            run.failed[_WINDOW_CHECK, None, True] = _NO_WINDOW_HEARD

    def capabilities(self) -> dict[str, bool]:
        """Each is true only if its self-check passed. Each part that failed has a key of its own."""
        run, agent = self._run, self.app.has_agent
        checked = {name: agent and name in run.works for name in ("ipc", "menus", "dialogs", "effects")}
        return {
            "main": agent,
            **checked,
            "ipc": checked["ipc"] and not self._main_misses("ipc"),
            "mainNetwork": agent and run.checked and not self._main_misses("network"),
            **{what: False for what, _, _ in run.failed},
        }

    def notes(self) -> list[str]:
        notes = self._sentences(None, None)
        if self.app.has_agent and not self._run.checked:
            notes.append(
                "The main process is too busy for its self-checks, so no capability of it is claimed."
            )
        return notes

    def hint(self, kinds: Collection[str], window_id: int | None = None) -> str | None:
        """What a reply that is drawn from these kinds of record may lack, and why."""
        said = self._sentences([name for kind in kinds for name in _RESTS_ON.get(kind, ())], window_id)
        if len(said) > _MAX_NAMED:
            said[_MAX_NAMED:] = [f"So did {len(said) - _MAX_NAMED} more."]
        return " ".join(["This may be incomplete.", *said]) if said else None

    def list_hint(self, kinds: Collection[str], window_id: int | None) -> str | None:
        """The same for a list of records, which a missing main agent also leaves short."""
        absent = not (self.app.process.hello or self.app.restarting)
        unseen = [name for kind, name in _NEEDS_AGENT.items() if kind in kinds and absent]
        no_agent = unseen and f"No agent runs in the main process. Not seen: {', '.join(unseen)}."
        return join_hints(self.hint(kinds, window_id), no_agent or None)

    def _sentences(self, names: Collection[str] | None, window_id: int | None) -> list[str]:
        return [
            f"Electroscope's {what} {'probe' if in_main else 'capture'} failed"
            f"{f' in window {window}' if window else ''}: {why.rstrip('.')}."
            for (what, window, in_main), why in self._run.failed.items()
            if (names is None or _is_in(what, names)) and (None in (window, window_id) or window == window_id)
        ]


def join_hints(*hints: str | None) -> str | None:
    return " ".join(filter(None, hints)) or None
