"""Apps made up from a seed see the same with and without Electroscope, and the journal has each event once.

ELECTROSCOPE_SEEDS=200 tries that many.
"""

import collections
import itertools
import json
import os
import random
import re

import pytest

from support.alone import read, run_alone
from support.client import eventually

APP = "quirks/scripted"
# The kind of record that each step leaves.
IN_MAIN = {"log": "console", "error": "console", "write": "console", "net": "network", "http": "network"}
IN_PAGE = {
    **dict.fromkeys(["log", "error", "throws"], "console"),
    **dict.fromkeys(["send", "sendSync", "invoke", "refused", "pushed"], "ipc"),
    **dict.fromkeys(["fetch", "post", "xhr"], "network"),
}
ODDITIES = ["fakeTimers", "frozenError", "ownStacks", "ownJson"]
PREFERENCES = [
    {},
    {"sandbox": False},
    {"contextIsolation": False},
    {"webSecurity": False},
    {"partition": "other"},
]


def generate(seed):
    """The plan of an app, and the records that it is to leave."""
    dice, numbers, expected = random.Random(seed), itertools.count(), []

    def steps(kinds, pauses):
        chosen = [
            (step, f"step{next(numbers)}x") for step in dice.choices([*kinds, *pauses], k=dice.randint(4, 14))
        ]
        expected.extend((kinds[step], name) for step, name in chosen if step in kinds)
        return chosen

    def document():
        name = f"document{next(numbers)}x"
        expected.append(("window", name))
        return {"id": name, "steps": steps(IN_PAGE, ["timer", "microtask"])}

    windows = [
        {
            "id": number,
            "show": dice.random() < 0.7,
            "preferences": dice.choice(PREFERENCES),
            "wait": dice.choice([0, 0, 1, 100, 300]),
            "documents": [document() for _ in range(dice.randint(1, 3))],
        }
        for number in range(dice.randint(1, 3))
    ]
    oddities = [ODDITIES[seed % len(ODDITIES)], *(one for one in ODDITIES if dice.random() < 0.2)]
    oddities.sort(key=lambda one: one == "frozenError")
    return {"oddities": oddities, "main": steps(IN_MAIN, ["timer"]), "windows": windows}, expected


def recorded(mcp):
    names = {
        "console": lambda event: re.findall(r"step\d+x", event["text"].partition("\n")[0]),
        "ipc": lambda event: re.findall(r"step\d+x", json.dumps(event.get("args"))),
        "network": lambda event: re.findall(r"/(step\d+x)$", event["url"]),
        "window": lambda event: re.findall(r"document\d+x", event.get("url", "")),
    }
    events = mcp.read_all("timeline", "events", kinds=list(names))
    return collections.Counter(
        (event["kind"], name) for event in events for name in names[event["kind"]](event)
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("ELECTROSCOPE_SEEDS", "4"))))
def test_a_generated_app(mcp, seed, tmp_path):
    plan, expected = generate(seed)
    lane = "older" if seed % 3 == 2 else "main"
    (file := tmp_path / "plan.json").write_text(json.dumps(plan))
    report = tmp_path / "watched.json"
    mcp.start(APP, lane, env={"PLAN": str(file), "REPORT": str(report)})
    watched = read(report)
    assert watched == run_alone(mcp, APP, lane, tmp_path, PLAN=str(file))
    assert len(watched["documents"]) == sum(kind == "window" for kind, _ in expected)
    eventually(lambda: not set(expected) - set(recorded(mcp)) or print(set(expected) - set(recorded(mcp))))
    assert recorded(mcp) == collections.Counter(expected)
    assert not mcp.timeline(limit=1)["dropped"]
    assert not mcp.console_logs(match="Electroscope")["entries"]
