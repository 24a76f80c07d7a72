"""The cause of a failed launch, from how the process ended and what it printed."""

import re
from collections.abc import Container
from typing import Literal

from electroscope.core.errors import ToolError
from electroscope.electron.protocol import Exit

Stage = Literal["spawned", "running", "ready"]
"""How far a start has come: no JavaScript has run, main has begun, or Electron is ready."""

_KNOWN = (
    (
        r"error while loading shared libraries|Library not loaded",
        "missing_library",
        ("spawned",),
        "Install the library. On Debian: apt-get install libgtk-3-0 libnss3 libasound2 libgbm1.",
    ),
    (
        r"SUID sandbox helper|No usable sandbox|without --no-sandbox|Failed to move to new namespace",
        "sandbox",
        ("spawned", "running"),
        "Chromium's sandbox cannot start; Ubuntu 23.10 and later restrict user namespaces through AppArmor. "
        "Make chrome-sandbox root-owned with mode 4755, or pass args: ['--no-sandbox'].",
    ),
    (
        r"Missing X server|cannot open display|Failed to connect to Wayland|Authorization required",
        "no_display",
        ("spawned", "running"),
        "DISPLAY names a display that cannot be opened. Mend DISPLAY and XAUTHORITY, or unset DISPLAY "
        "to get a private Xvfb.",
    ),
    (
        r"Unable to find Electron app at |Unable to parse .*package\.json",
        "no_main",
        ("spawned", "running"),
        "Build the app first, and check the `main` field of its package.json.",
    ),
)
_LOCK_HINT = (
    "Another copy of the app holds the single-instance lock. Close it, or pass userDataDir: 'temp' "
    "to run beside it."
)
# Windows prints nothing of these, and has only the status.
_KNOWN_STATUSES = {
    0xC0000135: ("missing_library", "A DLL is missing. Unpack or install the app again, whole."),
    0xFFFFFFFF: (
        "app_exited",
        "On Windows no argument may follow a URL. Put the URL last, or `--` before it.",
    ),
}


def exit_status(exit: Exit) -> str:
    if exit.get("error"):
        return f"could not be run: {exit['error']}"
    if exit.get("signal"):
        return f"was ended by {exit['signal']}"
    if (code := exit.get("code")) is None:
        return "has gone"
    # Windows' own statuses are known by their hexadecimal form.
    return f"exited with status {code}" + (f" (0x{code:X})" if code >= 0x80000000 else "")


def launch_failure(
    exit: Exit,
    output: list[str],
    *,
    lock_refused: bool | None,
    stage: Stage = "spawned",
    logged: Container[str] = (),
) -> ToolError:
    """`lock_refused` is None when no agent was there to see. `logged` are the lines of main's `console`.

    An app can print anything, so a line names a cause only at a `stage` where that cause can strike.
    """
    details = {"exitCode": exit.get("code"), "signal": exit.get("signal"), "output": output}
    who = "The command" if exit.get("ofCommand") else "Electron"
    error = f"{who} {exit_status(exit)} before it showed a window."
    if exit.get("unreachable"):
        hint = "Start the app with --remote-debugging-port=PORT, and give http://127.0.0.1:PORT."
        return ToolError("NOT_FOUND", "no_debugger", f"Could not attach: {exit['error']}.", hint)
    if exit.get("noInspector"):
        hint = "Have the firewall or virus scanner allow connections to 127.0.0.1, and start again."
        return ToolError("ERROR", "no_inspector", f"Electron was ended: {exit['error']}", hint, output=output)
    if stage == "spawned" and (known := _KNOWN_STATUSES.get(exit.get("code") or 0)):
        return ToolError("ERROR", known[0], error, known[1], **details)
    if lock_refused:
        error += " It was refused the single-instance lock."
        return ToolError("ERROR", "single_instance", error, _LOCK_HINT, **details)
    for pattern, reason, stages, hint in _KNOWN:
        # Of these, only Electron's word on the entry point goes through `console`.
        lines = [line for line in output if stage in stages and (reason == "no_main" or line not in logged)]
        if line := next((line for line in lines if re.search(pattern, line)), None):
            return ToolError("ERROR", reason, f"{error} {line}", hint, **details)
    hint = "Read `output`, or console_logs for all of it."
    if lock_refused is None and exit.get("code") == 0:
        hint += " A second copy of an app often quits like this, over the single-instance lock."
    last = f" Last output: {' | '.join(output[-3:])}" if output else ""
    return ToolError("ERROR", "app_exited", error + last, hint, **details)
