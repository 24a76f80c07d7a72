"""Runs a fixture on an Electron, or with every private name of Electron's out of the agent's reach."""

PUBLIC = "public_api"
SWITCH = {"ELECTROSCOPE_PUBLIC_API_ONLY": "1"}
RUNS = ["main", "older", PUBLIC]


def start_run(mcp, app, run, env=None):
    env = {**(env or {}), **(SWITCH if run == PUBLIC else {})}
    started = mcp.start(app, "main" if run == PUBLIC else run, env=env)
    assert all(started["capabilities"][name] for name in ("ipc", "menus", "dialogs", "effects")), started
    return started
