"""Drive and debug Electron apps.

with electroscope.launch("out/main.js") as app:
    app.click(selector="#save")
"""

import importlib
from typing import TYPE_CHECKING

from electroscope.core.errors import ToolError
from electroscope.version import __version__

if TYPE_CHECKING:
    from electroscope.frontends.api.apps import App, AsyncApp
    from electroscope.frontends.api.expecting import expect, expect_ipc, expect_request
    from electroscope.frontends.api.launching import attach, launch
else:
    # Playwright and pydantic take a second to import, which the command line and pytest must not pay.
    _HOMES = {
        "App": "apps",
        "AsyncApp": "apps",
        "attach": "launching",
        "launch": "launching",
        "expect": "expecting",
        "expect_ipc": "expecting",
        "expect_request": "expecting",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.frontends.api.{_HOMES[name]}"), name)

    def __dir__():
        return __all__


__all__ = [
    "App",
    "AsyncApp",
    "ToolError",
    "__version__",
    "attach",
    "expect",
    "expect_ipc",
    "expect_request",
    "launch",
]
