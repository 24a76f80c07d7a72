"""The messages between main and windows."""

from electroscope.dispatch.tool import Feature
from electroscope.features.ipc import capture, mocks, tools

FEATURE = Feature("IPC", [tools], states=[capture.IpcCapture, mocks.IpcMocks])
