"""Which cua sessions are open. A call that names none belongs to the one started last."""

from electroscope.features.cua.rules.wire import refusal

IMPLICIT = "default"


class Sessions:
    def __init__(self) -> None:
        self._current = IMPLICIT
        self._ended: set[str] = set()

    def start(self, label: str | None) -> str:
        self._current = label or IMPLICIT
        self._ended -= {self._current, IMPLICIT}
        return self._current

    def enter(self, label: str | None) -> str:
        """The session of a call, which must not have ended."""
        label = label or self._current
        if label in self._ended:
            hint = "Call cua_start_session" + ("." if label == IMPLICIT else f" with session: {label!r}.")
            raise refusal("ERROR", "session_ended", "this session has ended.", hint)
        return label

    def end(self, label: str | None) -> list[str]:
        """The implicit session ends along with any other. Returns both, the named one first."""
        ended = list(dict.fromkeys([label or self._current, IMPLICIT]))
        self._ended.update(ended)
        self._current = IMPLICIT
        return ended
