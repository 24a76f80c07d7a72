"""The classes of the tools' results, and of their parts."""

# Written by scripts/stubs.py from the tools' declarations. Do not edit.
# fmt: off
# ruff: noqa
from electroscope.actions.effects import ActionResult, DialogEffect, Effects, ErrorEffect, HitEffect, IpcEffect, RequestEffect, WindowEffect
from electroscope.app.protocol import Viewport
from electroscope.core.model import Box, Point
from electroscope.core.records import ActionRecord, ConsoleRecord, DialogRecord, IpcRecord, LogpointRecord, Record, RequestRecord, WindowRecord
from electroscope.dispatch.arguments import Done
from electroscope.electron.offspring import Survivor
from electroscope.features.audit.findings import Finding, Place
from electroscope.features.audit.tools import Audit
from electroscope.features.batch.tools import BatchResults
from electroscope.features.components.inspecting import AnyComponent, Holder
from electroscope.features.components.protocol import Context, Hook, Owner, Rendered, Renders, Tree
from electroscope.features.components.tools import Component, Source
from electroscope.features.console.tools import ConsoleLogs
from electroscope.features.cua.acting import Acted, Delivery
from electroscope.features.cua.apps import AppList, AppRow, Killed, Launched, SessionState
from electroscope.features.cua.rules.tree import Frame, TreeElement
from electroscope.features.cua.rules.verdict import Evidence
from electroscope.features.cua.rules.wire import Escalation
from electroscope.features.cua.seeing import Bounds, CuaWindowList, CuaWindowRow, DesktopState, ScreenSize, Zoomed
from electroscope.features.cua.window_state import CuaWindowState
from electroscope.features.dialogs.tools import Handled
from electroscope.features.drag.tools import Detect, Diagnosis, Dragged
from electroscope.features.emulation.tools import Emulated
from electroscope.features.evaluate.tools import Value
from electroscope.features.export.tools import Exported
from electroscope.features.input.form_tools import Dropped, FilesSet, Filled, Selected
from electroscope.features.input.keyboard_tools import Pressed, Typed
from electroscope.features.input.protocol import Scrolled
from electroscope.features.ipc.protocol import Invoked, IpcRule
from electroscope.features.ipc.tools import IpcMessage, IpcMessages, IpcRules
from electroscope.features.leaks.naming import Leak
from electroscope.features.leaks.tools import LeakReport
from electroscope.features.lifecycle.tools import Info, Started, Stopped
from electroscope.features.logpoints.tools import Binding, Logpoint, LogpointList
from electroscope.features.menus.protocol import MenuClicked, Menus
from electroscope.features.network.exchange import SocketMessage
from electroscope.features.network.rules import Rule
from electroscope.features.network.tools import MockRules, RequestDetails, RequestList
from electroscope.features.os_events.tools import Delivered
from electroscope.features.problems.folding import Problem
from electroscope.features.problems.tools import Problems
from electroscope.features.processes.tools import ProcessList, ProcessRow
from electroscope.features.profiling.findings import ForcedLayout, HotFunction, LongTask, RenderTime, Wait
from electroscope.features.profiling.tools import Profile
from electroscope.features.reading.protocol import Listed
from electroscope.features.reading.tools import BoundingBox, Count, Elements, Focused, Text, TextValue
from electroscope.features.recording.tools import Recorded, SheetFrame
from electroscope.features.screenshots.tools import Cleaned, Screenshot
from electroscope.features.snapshot.tools import AccessibilitySnapshot, Snapshot
from electroscope.features.storage.protocol import StorageItem, Stored
from electroscope.features.styles.explain import Declared, Winning
from electroscope.features.styles.tools import Styles
from electroscope.features.timeline.tools import Timeline
from electroscope.features.waiting.events import Awaited
from electroscope.features.waiting.tools import Reached
from electroscope.features.windows.bounds import WindowState
from electroscope.features.windows.protocol import ViewRow
from electroscope.features.windows.tools import Switched, WindowList, WindowRow

__all__ = [
    "AccessibilitySnapshot", "Acted", "ActionRecord", "ActionResult", "AnyComponent", "AppList", "AppRow",
    "Audit", "Awaited", "BatchResults", "Binding", "BoundingBox", "Bounds", "Box", "Cleaned", "Component",
    "ConsoleLogs", "ConsoleRecord", "Context", "Count", "CuaWindowList", "CuaWindowRow", "CuaWindowState",
    "Declared", "Delivered", "Delivery", "DesktopState", "Detect", "Diagnosis", "DialogEffect",
    "DialogRecord", "Done", "Dragged", "Dropped", "Effects", "Elements", "Emulated", "ErrorEffect",
    "Escalation", "Evidence", "Exported", "FilesSet", "Filled", "Finding", "Focused", "ForcedLayout", "Frame",
    "Handled", "HitEffect", "Holder", "Hook", "HotFunction", "Info", "Invoked", "IpcEffect", "IpcMessage",
    "IpcMessages", "IpcRecord", "IpcRule", "IpcRules", "Killed", "Launched", "Leak", "LeakReport", "Listed",
    "Logpoint", "LogpointList", "LogpointRecord", "LongTask", "MenuClicked", "Menus", "MockRules", "Owner",
    "Place", "Point", "Pressed", "Problem", "Problems", "ProcessList", "ProcessRow", "Profile", "Reached",
    "Record", "Recorded", "RenderTime", "Rendered", "Renders", "RequestDetails", "RequestEffect",
    "RequestList", "RequestRecord", "Rule", "ScreenSize", "Screenshot", "Scrolled", "Selected",
    "SessionState", "SheetFrame", "Snapshot", "SocketMessage", "Source", "Started", "Stopped", "StorageItem",
    "Stored", "Styles", "Survivor", "Switched", "Text", "TextValue", "Timeline", "Tree", "TreeElement",
    "Typed", "Value", "ViewRow", "Viewport", "Wait", "WindowEffect", "WindowList", "WindowRecord",
    "WindowRow", "WindowState", "Winning", "Zoomed"
]
