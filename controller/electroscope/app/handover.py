"""Leaves something for the main agent of the next start, which needs it before the app's first line."""

import json

from electroscope.app.runner import Runner
from electroscope.electron.spec import Attach


def hand_over(runner: Runner, name: str, value: object) -> None:
    """For `takeHandover` in JavaScript. An empty value takes it back."""
    if isinstance(runner.spec, Attach):
        return
    # The first is for a restart of ours, the second for one of the app's own.
    for env in (runner.spec.env, runner.app.env):
        env.pop(f"ELECTROSCOPE_{name}", None)
        if value:
            env[f"ELECTROSCOPE_{name}"] = json.dumps(value)
