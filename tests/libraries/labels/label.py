"""What a label is, and the drags and verdicts that many have."""

from typing import Any, NamedTuple


class Label(NamedTuple):
    name: str
    """The file in src/, and the exhibit in it."""
    drag: dict[str, Any]
    truth: float | str
    """By how much the page's `truth()` changes, or the text that it then is."""
    verdicts: str = "ok"
    culprit: str = ""
    """A word that the summary must quote. Its line is the last that holds `line`, or else this word."""
    line: str = ""

    @property
    def key(self) -> str:
        return f"{self.name} {self.drag}"


def by(dx: int, selector: str = "#it") -> dict[str, Any]:
    return {"selector": selector, "dx": dx}


def at(x: int, y: int, dx: int) -> dict[str, Any]:
    return {"from": {"x": x, "y": y}, "dx": dx}


ACROSS = {"selector": "#plan", "toSelector": "#done"}
DEAD = "no_handler cancelled"
REFUSED = "drop_rejected snapped_back"
UNKEPT = "no_handler snapped_back"
ONTO_A_CARD = {"selector": "#plan", "toSelector": "#ship"}
ORDER = "plan,build,ship"
SWIPE, LOWER = at(350, 150, -280), ".thumb >> nth=0"
FILES, SONGS = "notes,draft,photos,archive", "intro,verse,chorus,outro"
