# Written by scripts/stubs.py from the tools' declarations. Do not edit.
# fmt: off
# ruff: noqa
import inspect
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from electroscope import types
from electroscope.dispatch.tool import Tool

_Path: TypeAlias = str | os.PathLike[str]

def on_the_wire(tool: str, keywords: Mapping[str, Any]) -> dict[str, Any]: ...
def signature(tool: Tool) -> inspect.Signature: ...

class StartOptions(TypedDict, total=False):
    timeout_ms: int
    executable_path: _Path | None
    command: str | None
    cwd: _Path | None
    args: Sequence[str] | None
    env: Mapping[str, str] | None
    user_data_dir: _Path | None
    screenshots_dir: _Path | None

class AttachOptions(TypedDict, total=False):
    timeout_ms: int
    inspect_url: str | None
    screenshots_dir: _Path | None

class Methods:
    def accessibility_snapshot(self, *, timeout_ms: int = ..., window_id: int | None = ..., interesting_only: bool = ..., root: str | None = ...) -> types.AccessibilitySnapshot:
        "Chromium's accessibility tree as JSON, for audits. To act on the page, use snapshot."
    def attach_app(self, *, timeout_ms: int = ..., cdp_url: str, inspect_url: str | None = ..., screenshots_dir: _Path | None = ...) -> types.Started:
        'Join an app that is already running with a debugging port. stop_app then only detaches.'
    def audit(self, *, timeout_ms: int = ..., window_id: int | None = ..., kinds: Sequence[Literal['accessibility', 'security']] | None = ..., rule: str | None = ...) -> types.Audit:
        "Check all windows with axe-core and Electron's security checklist."
    def batch(self, *, steps: Sequence[Mapping[str, Any]]) -> types.BatchResults:
        'Run tools in order, and stop at the first failure, whose error has `step` and the `results` so far.'
    def check(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ...) -> types.ActionResult:
        'Check a checkbox or radio button, unless it is checked.'
    def cleanup_screenshots(self) -> types.Cleaned:
        'Delete the screenshots that were taken. Other files in their folder stay.'
    def clear_input(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.ActionResult:
        'Empty a field or editor.'
    def click(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ..., button: Literal['left', 'right', 'middle'] = ..., click_count: int = ..., position: Mapping[str, Any] | None = ..., modifiers: Sequence[Literal['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']] | None = ...) -> types.ActionResult:
        'Click an element once it can take the click (force: at once). `effects` tells what followed: errors, requests, IPC, windows, a dialog, or `changed: false`.'
    def component_inspect(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., depth: int = ...) -> types.AnyComponent:
        'Props, state, source and owners of the React, Vue or Svelte component or custom element around an element.'
    def console_logs(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., source: Literal['renderer', 'main', 'utility', 'all'] = ..., type: str | None = ..., match: str | None = ...) -> types.ConsoleLogs:
        'Console output and uncaught errors of every process, window, frame and worker, from the first line, with source-mapped stacks. Works after the app has gone.'
    def cua_click(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., cursor_id: str | None = ..., capture_id: str | None = ..., button: Literal['left', 'right', 'middle'] = ..., count: int = ..., modifier: Sequence[str] | None = ...) -> types.Acted:
        "Click an element (element_token, or element_index with snapshot_id), or x, y in the window's picture. Use the foreground only after background_unavailable. Read `effect`."
    def cua_drag(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., cursor_id: str | None = ..., from_x: float, from_y: float, to_x: float, to_y: float, from_zoom: bool = ..., steps: int = ..., duration_ms: int = ..., button: Literal['left', 'right', 'middle'] = ..., modifier: Sequence[str] | None = ...) -> types.Acted:
        "Press, move and release, in the pixels of the window's picture."
    def cua_end_session(self, *, session: str | None = ..., timeout_ms: int = ...) -> types.SessionState:
        'End a session, the implicit one too, and the apps launched in them. Then call cua_start_session.'
    def cua_get_desktop_state(self, *, session: str | None = ..., timeout_ms: int = ..., screenshot_out_file: _Path | None = ..., max_image_dimension: int | None = ...) -> types.DesktopState:
        'A picture of the real screen. Actions with scope "desktop" take x, y in its pixels.'
    def cua_get_screen_size(self, *, session: str | None = ..., timeout_ms: int = ...) -> types.ScreenSize:
        "The screen's size in physical pixels, and its scale."
    def cua_get_window_state(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., screenshot_out_file: _Path | None = ..., max_image_dimension: int | None = ..., query: str | None = ..., max_elements: int = ..., max_depth: int | None = ..., include_screenshot: bool = ..., include_accessibility_tree: bool = ..., tree_format: Literal['markdown', 'elements', 'both'] = ..., since: str | None = ..., display_only: bool = ..., max_dimension: int | None = ..., full_output: bool = ..., verbose: bool = ..., capture_mode: str | None = ...) -> types.CuaWindowState:
        "Any window's tree and picture. Call it before each action: it makes the window's earlier indices and tokens stale. Actions take x, y in this picture's pixels; `frame` is in the screen's."
    def cua_hotkey(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., keys: Sequence[str]) -> types.Acted:
        'Press keys together, as ["ctrl", "s"]. Menu shortcuts work in the background.'
    def cua_kill_app(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int) -> types.Killed:
        'End an app that this server launched, and no other. Unsaved work is lost.'
    def cua_launch_app(self, *, session: str | None = ..., timeout_ms: int = ..., launch_path: _Path | None = ..., name: str | None = ..., bundle_id: str | None = ..., aumid: str | None = ..., additional_arguments: Sequence[str] | None = ..., urls: Sequence[str] | None = ...) -> types.Launched:
        'Start any app, by launch_path or by its name in cua_list_apps, or open urls. The first Electron app is driven from inside.'
    def cua_list_apps(self, *, session: str | None = ..., timeout_ms: int = ...) -> types.AppList:
        'Running and installed apps.'
    def cua_list_windows(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., on_screen_only: bool = ..., app: str | None = ...) -> types.CuaWindowList:
        'Top-level windows of all apps. A `degraded` one has no tree, only pixels.'
    def cua_press_key(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., key: str, modifiers: Sequence[str] | None = ...) -> types.Acted:
        'Press a character, or return, tab, escape, up, pagedown, f5 and the like.'
    def cua_scroll(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., cursor_id: str | None = ..., direction: Literal['up', 'down', 'left', 'right'], by: Literal['line', 'page'] = ..., amount: int = ...) -> types.Acted:
        'Turn the wheel over an element or x, y; by default, over what scrolls around the focus.'
    def cua_set_value(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., value: str) -> types.Acted:
        'Write a field, select, slider, checkbox or file input at once, and read it back.'
    def cua_start_session(self, *, session: str | None = ..., timeout_ms: int = ..., capture_scope: str | None = ..., cursor_motion: Mapping[str, Any] | None = ..., cursor_theme: Mapping[str, Any] | None = ...) -> types.SessionState:
        'Begin a session, or open an ended one again.'
    def cua_type_text(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., text: str, delay_ms: int = ...) -> types.Acted:
        'Type at the caret, key by key, after focusing the element or clicking x, y if given.'
    def cua_zoom(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., x1: float, y1: float, x2: float, y2: float) -> types.Zoomed:
        "Enlarge a part of a window's picture. Pass from_zoom to an action to give x, y in the result."
    def dialog_handler(self, *, timeout_ms: int = ..., window_id: int | None = ..., action: Literal['accept', 'dismiss'] = ..., text: str | None = ..., once: bool = ..., file_paths: Sequence[_Path] | None = ..., button: str | None = ..., checkbox: bool | None = ...) -> types.Handled:
        'Answer the open dialog (confirm, beforeunload, open, save, message, print), or else arm the answer for the next. A sync dialog must be armed first.'
    def drag(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., from_: Mapping[str, Any] | None = ..., to: Mapping[str, Any] | None = ..., to_selector: str | None = ..., to_ref: int | None = ..., dx: float | None = ..., dy: float | None = ..., via: Sequence[Mapping[str, Any]] | None = ..., steps: int = ..., hold_ms: int | None = ..., modifiers: Sequence[Literal['Alt', 'Control', 'Meta', 'Shift']] | None = ..., detect_selector: str | None = ..., fiber_fallback: bool = ..., trace: bool = ..., picture: bool = ...) -> types.Dragged:
        'Drag a splitter or item with the real pointer, from `from`, selector or ref to `to`, toSelector, toRef or dx/dy. `diagnosis` says if it worked, or which CSS rule, element or React state is at fault.'
    def drop_file(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., file_path: _Path, mime_type: str | None = ...) -> types.Dropped:
        'Drop a file or folder on an element as the OS would: webUtils.getPathForFile gives its path.'
    def elements_list(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., limit: int = ..., attributes: Sequence[str] = ...) -> types.Elements:
        'Tag, id, classes, text, box and attributes of each match.'
    def emulate(self, *, offline: bool | None = ..., latency_ms: int | None = ..., color_scheme: Literal['light', 'dark', 'system'] | None = ..., reduced_motion: bool | None = ..., timezone: str | None = ..., cpu_slowdown: float | None = ..., focused: bool | None = ..., clock: str | None = ..., advance_ms: int | None = ..., reset: bool = ...) -> types.Emulated:
        'Change the world of main and all windows, across restarts, until reset.'
    def eval_main(self, *, timeout_ms: int = ..., js: str, arg: Any = ...) -> types.Value:
        'Run JavaScript in the main process, with `electron` and `require`. Example: `return electron.app.getName()`.'
    def eval_renderer(self, *, timeout_ms: int = ..., js: str, arg: Any = ..., window_id: int | None = ...) -> types.Value:
        'Run JavaScript in the page, whatever its CSP. Example: `return document.title`.'
    def exists(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.Count:
        'Whether anything matches, and how many. Does not wait.'
    def export(self, *, format: Literal['har', 'html', 'pytest'], path: _Path | None = ..., since: int | None = ..., reveal: bool = ..., overwrite: bool = ...) -> types.Exported:
        'Write a file: the requests as HAR, a bug report as one HTML page, or what was done as a pytest test.'
    def focused_element(self, *, timeout_ms: int = ..., window_id: int | None = ...) -> types.Focused:
        'The element that has focus, if any.'
    def get_attribute(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., name: str) -> types.TextValue:
        'An attribute of the first match.'
    def get_bbox(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.BoundingBox:
        "The box of the first match, in the window's CSS pixels; null if it is not drawn."
    def get_computed_style(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., properties: Sequence[str], explain: bool = ...) -> types.Styles:
        'Computed CSS properties of the first match. `explain` adds the rule that wins, its line, and what it beat.'
    def get_text(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., trim: bool = ..., rendered: bool = ...) -> types.Text:
        'The text content of the first match. Does not wait.'
    def get_value(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.TextValue:
        'The current value of an input, textarea or select.'
    def hover(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ...) -> types.ActionResult:
        'Move the pointer over an element.'
    def info(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ...) -> types.Info:
        "The current window's title, URL and viewport, the app's uptime, and what is mocked or emulated."
    def ipc_invoke(self, *, timeout_ms: int = ..., window_id: int | None = ..., channel: str, args: Sequence[Any] | None = ...) -> types.Invoked:
        'Call an ipcMain.handle handler as a window would.'
    def ipc_messages(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., channel: str | None = ...) -> types.IpcMessages:
        'IPC between main, windows and utilities: arguments, result or error, duration.'
    def ipc_mock(self, *, channel: str | None = ..., value: Any = ..., error: str | None = ..., delay_ms: int | None = ..., times: int | None = ..., clear: bool = ...) -> types.IpcRules:
        'Answer, fail or delay an IPC channel, with or without a handler. No arguments: list the rules.'
    def keyboard_type(self, *, timeout_ms: int = ..., window_id: int | None = ..., text: str, delay_ms: int = ..., focus_selector: str | None = ..., mode: Literal['keys', 'paste', 'ime'] = ...) -> types.Typed:
        'Type text as real key events, for editors that listen to keys.'
    def leak_check(self, *, steps: Sequence[Mapping[str, Any]], times: int = ..., source: Literal['renderer', 'main', 'utility'] | None = ..., limit: int | None = ...) -> types.LeakReport:
        'Repeat steps and report what each round leaves behind in any process: objects, detached DOM, listeners, windows, with what holds them.'
    def logpoint(self, *, file: str | None = ..., line: int | None = ..., text: str | None = ..., expression: str | None = ..., condition: str | None = ..., max_hits: int = ..., clear: bool = ...) -> types.LogpointList:
        'Log an expression (default: locals and stack) each time a source line runs, in any process, with no edit. Hits come in effects.hits and timeline. Outlives restarts.'
    def menu_click(self, *, timeout_ms: int = ..., window_id: int | None = ..., path: Sequence[str], menu: Literal['application', 'context', 'tray', 'dock'] | None = ...) -> types.MenuClicked:
        "Click a native menu item: of the open context menu, else the application's, else a tray's."
    def menu_list(self, *, timeout_ms: int = ..., window_id: int | None = ..., match: str | None = ...) -> types.Menus:
        'The application menu, the open context menu and tray menus.'
    def network_mock(self, *, url: str | None = ..., method: str | None = ..., status: int | None = ..., body: str | None = ..., headers: Mapping[str, str] | None = ..., delay_ms: int | None = ..., abort: bool = ..., times: int | None = ..., clear: bool = ...) -> types.MockRules:
        'Answer, delay or abort matching requests of every process. The newest rule wins. With no arguments, lists the rules.'
    def network_request(self, *, reveal: bool = ..., id: int) -> types.RequestDetails:
        'Headers, bodies, timing and WebSocket frames of a network_requests row. Large and binary bodies go to a file.'
    def network_requests(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., url: str | None = ..., method: str | None = ..., source: Literal['renderer', 'main', 'utility', 'all'] = ..., failed: bool | None = ...) -> types.RequestList:
        "Requests of every process, window and worker, with WebSockets and downloads. network_request has a row's headers and bodies."
    def os_event(self, *, timeout_ms: int = ..., type: Literal['open_url', 'open_file', 'second_instance', 'global_shortcut', 'tray_click', 'suspend', 'resume', 'lock_screen', 'unlock_screen'], value: str | None = ...) -> types.Delivered:
        'Send the app a system event, as this platform would.'
    def press(self, *, timeout_ms: int = ..., window_id: int | None = ..., key: str) -> types.Pressed:
        'Press a key or chord, such as Enter or Control+S. Menu accelerators fire.'
    def press_sequence(self, *, timeout_ms: int = ..., window_id: int | None = ..., text: str, delay_ms: int = ...) -> types.Typed:
        'keyboard_type into whatever has focus.'
    def problems(self, *, reveal: bool = ..., since: int = ...) -> types.Problems:
        'What is wrong, worst first, repeats folded: failed builds, crashes, errors, failed requests and IPC. Start here.'
    def processes(self) -> types.ProcessList:
        "The app's processes and workers, with memory and CPU."
    def profile(self, *, steps: Sequence[Mapping[str, Any]] | None = ..., duration_ms: int | None = ..., startup: bool = ..., limit: int | None = ...) -> types.Profile:
        'Why is it slow? Profiles all processes during steps, durationMs or startup: hottest functions with source lines, long tasks, forced layouts, React renders, waits. Saves a trace and a flame chart.'
    def react_inspect(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., handle: str | None = ..., depth: int = ...) -> types.Component:
        'Props, hooks or state, context, owners and source line of a React component: the one around an element, `react=Name`, or a handle, which stays valid until it unmounts.'
    def react_renders(self, *, timeout_ms: int = ..., window_id: int | None = ..., since: int | None = ..., limit: int = ...) -> types.Renders:
        'Which React components rendered since the last action began, how often, and which props, hooks or contexts changed.'
    def react_tree(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., handle: str | None = ..., depth: int | None = ..., match: str | None = ...) -> types.Tree:
        'The React component tree, with a handle for each component: of all roots, or below one.'
    def record(self, *, action: Literal['start', 'stop']) -> types.Recorded:
        'Film all windows. stop gives a video, and one picture of the frames that changed.'
    def restart_app(self, *, timeout_ms: int = ...) -> types.Started:
        'Stop the app and start it again the same way, as after a rebuild. The journal is kept.'
    def screenshot(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., name: str | None = ..., full_page: bool = ..., inline: bool = ..., annotate: bool = ..., compare_to: _Path | None = ...) -> types.Screenshot:
        'Save a PNG of a window, hidden or not, or of one element.'
    def scroll(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., x: float | None = ..., y: float | None = ..., dx: float | None = ..., dy: float | None = ...) -> types.Scrolled:
        'Scroll an element, or the window, to x, y or by dx, dy (with the wheel, if need be).'
    def scroll_into_view(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.ActionResult:
        'Scroll until an element is visible, if it is not.'
    def select_option(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., value: str | None = ..., label: str | None = ..., index: int | None = ..., values: Sequence[str] | None = ...) -> types.Selected:
        'Pick an option of a <select> by value, label or index.'
    def set_input_files(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., files: Sequence[_Path]) -> types.FilesSet:
        'Put files in an <input type=file>, with no native dialog.'
    def snapshot(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., query: str | None = ..., diff: bool = ...) -> types.Snapshot:
        'The page as lines like `[7] button "Save"`, through iframes and shadow roots. Pass the number as `ref` to any element tool: it names that element for as long as it lives.'
    def start_app(self, *, timeout_ms: int = ..., main: _Path | None = ..., executable_path: _Path | None = ..., command: str | None = ..., cwd: _Path | None = ..., args: Sequence[str] | None = ..., env: Mapping[str, str] | None = ..., user_data_dir: _Path | None = ..., screenshots_dir: _Path | None = ...) -> types.Started:
        'Launch an Electron app and wait for its first window. Logs, requests and IPC are recorded from its first line. Read `notes`.'
    def stop_app(self) -> types.Stopped:
        'Quit the app, by force if it refuses. Safe when none runs. The journal stays readable.'
    def storage(self, *, timeout_ms: int = ..., window_id: int | None = ..., reveal: bool = ..., kind: Literal['cookies', 'local', 'session', 'indexeddb'], match: str = ..., set: Mapping[str, Any] | None = ..., remove: Sequence[str] | None = ..., url: str | None = ...) -> types.Stored:
        'List, set or remove ("*" is all) a window\'s stored items by key. IndexedDB keys are db/store/key.'
    def switch_window(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ..., index: int | None = ..., title_match: str | None = ...) -> types.Switched:
        'Make a window current and focus it: by its index in windows_list, a part of its title, or windowId.'
    def timeline(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., kinds: Sequence[Literal['action', 'console', 'network', 'ipc', 'window', 'dialog', 'logpoint']] | None = ...) -> types.Timeline:
        'Actions, console lines, requests, IPC, window events and dialogs of all processes in one order.'
    def type(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., text: str) -> types.Filled:
        'Replace the text of a field, contenteditable or code editor. For key events, use keyboard_type.'
    def uncheck(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ...) -> types.ActionResult:
        'Uncheck a checkbox, unless it is unchecked.'
    def wait(self, *, ms: int) -> types.Done:
        'Pause. Prefer wait_for_selector or wait_for.'
    def wait_for(self, *, timeout_ms: int = ..., window_id: int | None = ..., js: str, poll_ms: int = ...) -> types.Value:
        'Poll a function body in the page until it returns something truthy, and return that.'
    def wait_for_event(self, *, reveal: bool = ..., timeout_ms: int = ..., kinds: Sequence[Literal['action', 'console', 'network', 'ipc', 'window', 'dialog', 'logpoint']] | None = ..., match: str | None = ..., since: int | None = ...) -> types.Awaited:
        'Wait for a timeline event: a line, request, IPC message, window or dialog.'
    def wait_for_selector(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., state: Literal['attached', 'detached', 'visible', 'hidden'] = ...) -> types.Reached:
        'Wait until the first match reaches a state.'
    def window_set(self, *, timeout_ms: int = ..., window_id: int | None = ..., x: int | None = ..., y: int | None = ..., width: int | None = ..., height: int | None = ..., bounds: Mapping[str, Any] | None = ..., state: Literal['normal', 'maximized', 'minimized', 'fullscreen', 'hidden'] | None = ..., zoom: float | None = ..., focus: bool = ...) -> types.WindowState:
        'Move, resize, zoom or focus a window, or set its state. Returns what it really became.'
    def windows_list(self, *, reveal: bool = ..., timeout_ms: int = ...) -> types.WindowList:
        'Every window, and in `views` every view and webview. Page tools take their `windowId`.'

class AsyncMethods:
    async def accessibility_snapshot(self, *, timeout_ms: int = ..., window_id: int | None = ..., interesting_only: bool = ..., root: str | None = ...) -> types.AccessibilitySnapshot:
        "Chromium's accessibility tree as JSON, for audits. To act on the page, use snapshot."
    async def attach_app(self, *, timeout_ms: int = ..., cdp_url: str, inspect_url: str | None = ..., screenshots_dir: _Path | None = ...) -> types.Started:
        'Join an app that is already running with a debugging port. stop_app then only detaches.'
    async def audit(self, *, timeout_ms: int = ..., window_id: int | None = ..., kinds: Sequence[Literal['accessibility', 'security']] | None = ..., rule: str | None = ...) -> types.Audit:
        "Check all windows with axe-core and Electron's security checklist."
    async def batch(self, *, steps: Sequence[Mapping[str, Any]]) -> types.BatchResults:
        'Run tools in order, and stop at the first failure, whose error has `step` and the `results` so far.'
    async def check(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ...) -> types.ActionResult:
        'Check a checkbox or radio button, unless it is checked.'
    async def cleanup_screenshots(self) -> types.Cleaned:
        'Delete the screenshots that were taken. Other files in their folder stay.'
    async def clear_input(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.ActionResult:
        'Empty a field or editor.'
    async def click(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ..., button: Literal['left', 'right', 'middle'] = ..., click_count: int = ..., position: Mapping[str, Any] | None = ..., modifiers: Sequence[Literal['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']] | None = ...) -> types.ActionResult:
        'Click an element once it can take the click (force: at once). `effects` tells what followed: errors, requests, IPC, windows, a dialog, or `changed: false`.'
    async def component_inspect(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., depth: int = ...) -> types.AnyComponent:
        'Props, state, source and owners of the React, Vue or Svelte component or custom element around an element.'
    async def console_logs(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., source: Literal['renderer', 'main', 'utility', 'all'] = ..., type: str | None = ..., match: str | None = ...) -> types.ConsoleLogs:
        'Console output and uncaught errors of every process, window, frame and worker, from the first line, with source-mapped stacks. Works after the app has gone.'
    async def cua_click(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., cursor_id: str | None = ..., capture_id: str | None = ..., button: Literal['left', 'right', 'middle'] = ..., count: int = ..., modifier: Sequence[str] | None = ...) -> types.Acted:
        "Click an element (element_token, or element_index with snapshot_id), or x, y in the window's picture. Use the foreground only after background_unavailable. Read `effect`."
    async def cua_drag(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., cursor_id: str | None = ..., from_x: float, from_y: float, to_x: float, to_y: float, from_zoom: bool = ..., steps: int = ..., duration_ms: int = ..., button: Literal['left', 'right', 'middle'] = ..., modifier: Sequence[str] | None = ...) -> types.Acted:
        "Press, move and release, in the pixels of the window's picture."
    async def cua_end_session(self, *, session: str | None = ..., timeout_ms: int = ...) -> types.SessionState:
        'End a session, the implicit one too, and the apps launched in them. Then call cua_start_session.'
    async def cua_get_desktop_state(self, *, session: str | None = ..., timeout_ms: int = ..., screenshot_out_file: _Path | None = ..., max_image_dimension: int | None = ...) -> types.DesktopState:
        'A picture of the real screen. Actions with scope "desktop" take x, y in its pixels.'
    async def cua_get_screen_size(self, *, session: str | None = ..., timeout_ms: int = ...) -> types.ScreenSize:
        "The screen's size in physical pixels, and its scale."
    async def cua_get_window_state(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., screenshot_out_file: _Path | None = ..., max_image_dimension: int | None = ..., query: str | None = ..., max_elements: int = ..., max_depth: int | None = ..., include_screenshot: bool = ..., include_accessibility_tree: bool = ..., tree_format: Literal['markdown', 'elements', 'both'] = ..., since: str | None = ..., display_only: bool = ..., max_dimension: int | None = ..., full_output: bool = ..., verbose: bool = ..., capture_mode: str | None = ...) -> types.CuaWindowState:
        "Any window's tree and picture. Call it before each action: it makes the window's earlier indices and tokens stale. Actions take x, y in this picture's pixels; `frame` is in the screen's."
    async def cua_hotkey(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., keys: Sequence[str]) -> types.Acted:
        'Press keys together, as ["ctrl", "s"]. Menu shortcuts work in the background.'
    async def cua_kill_app(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int) -> types.Killed:
        'End an app that this server launched, and no other. Unsaved work is lost.'
    async def cua_launch_app(self, *, session: str | None = ..., timeout_ms: int = ..., launch_path: _Path | None = ..., name: str | None = ..., bundle_id: str | None = ..., aumid: str | None = ..., additional_arguments: Sequence[str] | None = ..., urls: Sequence[str] | None = ...) -> types.Launched:
        'Start any app, by launch_path or by its name in cua_list_apps, or open urls. The first Electron app is driven from inside.'
    async def cua_list_apps(self, *, session: str | None = ..., timeout_ms: int = ...) -> types.AppList:
        'Running and installed apps.'
    async def cua_list_windows(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., on_screen_only: bool = ..., app: str | None = ...) -> types.CuaWindowList:
        'Top-level windows of all apps. A `degraded` one has no tree, only pixels.'
    async def cua_press_key(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., key: str, modifiers: Sequence[str] | None = ...) -> types.Acted:
        'Press a character, or return, tab, escape, up, pagedown, f5 and the like.'
    async def cua_scroll(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., cursor_id: str | None = ..., direction: Literal['up', 'down', 'left', 'right'], by: Literal['line', 'page'] = ..., amount: int = ...) -> types.Acted:
        'Turn the wheel over an element or x, y; by default, over what scrolls around the focus.'
    async def cua_set_value(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., value: str) -> types.Acted:
        'Write a field, select, slider, checkbox or file input at once, and read it back.'
    async def cua_start_session(self, *, session: str | None = ..., timeout_ms: int = ..., capture_scope: str | None = ..., cursor_motion: Mapping[str, Any] | None = ..., cursor_theme: Mapping[str, Any] | None = ...) -> types.SessionState:
        'Begin a session, or open an ended one again.'
    async def cua_type_text(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., delivery_mode: Literal['background', 'foreground'] = ..., scope: Literal['window', 'desktop'] = ..., target: Mapping[str, Any] | None = ..., coordinate_frame: Literal['window', 'desktop'] = ..., element_token: str | None = ..., element_index: int | None = ..., snapshot_id: str | None = ..., x: float | None = ..., y: float | None = ..., from_zoom: bool = ..., text: str, delay_ms: int = ...) -> types.Acted:
        'Type at the caret, key by key, after focusing the element or clicking x, y if given.'
    async def cua_zoom(self, *, session: str | None = ..., timeout_ms: int = ..., pid: int | None = ..., window_id: int | None = ..., x1: float, y1: float, x2: float, y2: float) -> types.Zoomed:
        "Enlarge a part of a window's picture. Pass from_zoom to an action to give x, y in the result."
    async def dialog_handler(self, *, timeout_ms: int = ..., window_id: int | None = ..., action: Literal['accept', 'dismiss'] = ..., text: str | None = ..., once: bool = ..., file_paths: Sequence[_Path] | None = ..., button: str | None = ..., checkbox: bool | None = ...) -> types.Handled:
        'Answer the open dialog (confirm, beforeunload, open, save, message, print), or else arm the answer for the next. A sync dialog must be armed first.'
    async def drag(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., from_: Mapping[str, Any] | None = ..., to: Mapping[str, Any] | None = ..., to_selector: str | None = ..., to_ref: int | None = ..., dx: float | None = ..., dy: float | None = ..., via: Sequence[Mapping[str, Any]] | None = ..., steps: int = ..., hold_ms: int | None = ..., modifiers: Sequence[Literal['Alt', 'Control', 'Meta', 'Shift']] | None = ..., detect_selector: str | None = ..., fiber_fallback: bool = ..., trace: bool = ..., picture: bool = ...) -> types.Dragged:
        'Drag a splitter or item with the real pointer, from `from`, selector or ref to `to`, toSelector, toRef or dx/dy. `diagnosis` says if it worked, or which CSS rule, element or React state is at fault.'
    async def drop_file(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., file_path: _Path, mime_type: str | None = ...) -> types.Dropped:
        'Drop a file or folder on an element as the OS would: webUtils.getPathForFile gives its path.'
    async def elements_list(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., limit: int = ..., attributes: Sequence[str] = ...) -> types.Elements:
        'Tag, id, classes, text, box and attributes of each match.'
    async def emulate(self, *, offline: bool | None = ..., latency_ms: int | None = ..., color_scheme: Literal['light', 'dark', 'system'] | None = ..., reduced_motion: bool | None = ..., timezone: str | None = ..., cpu_slowdown: float | None = ..., focused: bool | None = ..., clock: str | None = ..., advance_ms: int | None = ..., reset: bool = ...) -> types.Emulated:
        'Change the world of main and all windows, across restarts, until reset.'
    async def eval_main(self, *, timeout_ms: int = ..., js: str, arg: Any = ...) -> types.Value:
        'Run JavaScript in the main process, with `electron` and `require`. Example: `return electron.app.getName()`.'
    async def eval_renderer(self, *, timeout_ms: int = ..., js: str, arg: Any = ..., window_id: int | None = ...) -> types.Value:
        'Run JavaScript in the page, whatever its CSP. Example: `return document.title`.'
    async def exists(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.Count:
        'Whether anything matches, and how many. Does not wait.'
    async def export(self, *, format: Literal['har', 'html', 'pytest'], path: _Path | None = ..., since: int | None = ..., reveal: bool = ..., overwrite: bool = ...) -> types.Exported:
        'Write a file: the requests as HAR, a bug report as one HTML page, or what was done as a pytest test.'
    async def focused_element(self, *, timeout_ms: int = ..., window_id: int | None = ...) -> types.Focused:
        'The element that has focus, if any.'
    async def get_attribute(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., name: str) -> types.TextValue:
        'An attribute of the first match.'
    async def get_bbox(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.BoundingBox:
        "The box of the first match, in the window's CSS pixels; null if it is not drawn."
    async def get_computed_style(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., properties: Sequence[str], explain: bool = ...) -> types.Styles:
        'Computed CSS properties of the first match. `explain` adds the rule that wins, its line, and what it beat.'
    async def get_text(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., trim: bool = ..., rendered: bool = ...) -> types.Text:
        'The text content of the first match. Does not wait.'
    async def get_value(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.TextValue:
        'The current value of an input, textarea or select.'
    async def hover(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ...) -> types.ActionResult:
        'Move the pointer over an element.'
    async def info(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ...) -> types.Info:
        "The current window's title, URL and viewport, the app's uptime, and what is mocked or emulated."
    async def ipc_invoke(self, *, timeout_ms: int = ..., window_id: int | None = ..., channel: str, args: Sequence[Any] | None = ...) -> types.Invoked:
        'Call an ipcMain.handle handler as a window would.'
    async def ipc_messages(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., channel: str | None = ...) -> types.IpcMessages:
        'IPC between main, windows and utilities: arguments, result or error, duration.'
    async def ipc_mock(self, *, channel: str | None = ..., value: Any = ..., error: str | None = ..., delay_ms: int | None = ..., times: int | None = ..., clear: bool = ...) -> types.IpcRules:
        'Answer, fail or delay an IPC channel, with or without a handler. No arguments: list the rules.'
    async def keyboard_type(self, *, timeout_ms: int = ..., window_id: int | None = ..., text: str, delay_ms: int = ..., focus_selector: str | None = ..., mode: Literal['keys', 'paste', 'ime'] = ...) -> types.Typed:
        'Type text as real key events, for editors that listen to keys.'
    async def leak_check(self, *, steps: Sequence[Mapping[str, Any]], times: int = ..., source: Literal['renderer', 'main', 'utility'] | None = ..., limit: int | None = ...) -> types.LeakReport:
        'Repeat steps and report what each round leaves behind in any process: objects, detached DOM, listeners, windows, with what holds them.'
    async def logpoint(self, *, file: str | None = ..., line: int | None = ..., text: str | None = ..., expression: str | None = ..., condition: str | None = ..., max_hits: int = ..., clear: bool = ...) -> types.LogpointList:
        'Log an expression (default: locals and stack) each time a source line runs, in any process, with no edit. Hits come in effects.hits and timeline. Outlives restarts.'
    async def menu_click(self, *, timeout_ms: int = ..., window_id: int | None = ..., path: Sequence[str], menu: Literal['application', 'context', 'tray', 'dock'] | None = ...) -> types.MenuClicked:
        "Click a native menu item: of the open context menu, else the application's, else a tray's."
    async def menu_list(self, *, timeout_ms: int = ..., window_id: int | None = ..., match: str | None = ...) -> types.Menus:
        'The application menu, the open context menu and tray menus.'
    async def network_mock(self, *, url: str | None = ..., method: str | None = ..., status: int | None = ..., body: str | None = ..., headers: Mapping[str, str] | None = ..., delay_ms: int | None = ..., abort: bool = ..., times: int | None = ..., clear: bool = ...) -> types.MockRules:
        'Answer, delay or abort matching requests of every process. The newest rule wins. With no arguments, lists the rules.'
    async def network_request(self, *, reveal: bool = ..., id: int) -> types.RequestDetails:
        'Headers, bodies, timing and WebSocket frames of a network_requests row. Large and binary bodies go to a file.'
    async def network_requests(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., url: str | None = ..., method: str | None = ..., source: Literal['renderer', 'main', 'utility', 'all'] = ..., failed: bool | None = ...) -> types.RequestList:
        "Requests of every process, window and worker, with WebSockets and downloads. network_request has a row's headers and bodies."
    async def os_event(self, *, timeout_ms: int = ..., type: Literal['open_url', 'open_file', 'second_instance', 'global_shortcut', 'tray_click', 'suspend', 'resume', 'lock_screen', 'unlock_screen'], value: str | None = ...) -> types.Delivered:
        'Send the app a system event, as this platform would.'
    async def press(self, *, timeout_ms: int = ..., window_id: int | None = ..., key: str) -> types.Pressed:
        'Press a key or chord, such as Enter or Control+S. Menu accelerators fire.'
    async def press_sequence(self, *, timeout_ms: int = ..., window_id: int | None = ..., text: str, delay_ms: int = ...) -> types.Typed:
        'keyboard_type into whatever has focus.'
    async def problems(self, *, reveal: bool = ..., since: int = ...) -> types.Problems:
        'What is wrong, worst first, repeats folded: failed builds, crashes, errors, failed requests and IPC. Start here.'
    async def processes(self) -> types.ProcessList:
        "The app's processes and workers, with memory and CPU."
    async def profile(self, *, steps: Sequence[Mapping[str, Any]] | None = ..., duration_ms: int | None = ..., startup: bool = ..., limit: int | None = ...) -> types.Profile:
        'Why is it slow? Profiles all processes during steps, durationMs or startup: hottest functions with source lines, long tasks, forced layouts, React renders, waits. Saves a trace and a flame chart.'
    async def react_inspect(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., handle: str | None = ..., depth: int = ...) -> types.Component:
        'Props, hooks or state, context, owners and source line of a React component: the one around an element, `react=Name`, or a handle, which stays valid until it unmounts.'
    async def react_renders(self, *, timeout_ms: int = ..., window_id: int | None = ..., since: int | None = ..., limit: int = ...) -> types.Renders:
        'Which React components rendered since the last action began, how often, and which props, hooks or contexts changed.'
    async def react_tree(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., handle: str | None = ..., depth: int | None = ..., match: str | None = ...) -> types.Tree:
        'The React component tree, with a handle for each component: of all roots, or below one.'
    async def record(self, *, action: Literal['start', 'stop']) -> types.Recorded:
        'Film all windows. stop gives a video, and one picture of the frames that changed.'
    async def restart_app(self, *, timeout_ms: int = ...) -> types.Started:
        'Stop the app and start it again the same way, as after a rebuild. The journal is kept.'
    async def screenshot(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., name: str | None = ..., full_page: bool = ..., inline: bool = ..., annotate: bool = ..., compare_to: _Path | None = ...) -> types.Screenshot:
        'Save a PNG of a window, hidden or not, or of one element.'
    async def scroll(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., x: float | None = ..., y: float | None = ..., dx: float | None = ..., dy: float | None = ...) -> types.Scrolled:
        'Scroll an element, or the window, to x, y or by dx, dy (with the wheel, if need be).'
    async def scroll_into_view(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ...) -> types.ActionResult:
        'Scroll until an element is visible, if it is not.'
    async def select_option(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., value: str | None = ..., label: str | None = ..., index: int | None = ..., values: Sequence[str] | None = ...) -> types.Selected:
        'Pick an option of a <select> by value, label or index.'
    async def set_input_files(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., files: Sequence[_Path]) -> types.FilesSet:
        'Put files in an <input type=file>, with no native dialog.'
    async def snapshot(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., query: str | None = ..., diff: bool = ...) -> types.Snapshot:
        'The page as lines like `[7] button "Save"`, through iframes and shadow roots. Pass the number as `ref` to any element tool: it names that element for as long as it lives.'
    async def start_app(self, *, timeout_ms: int = ..., main: _Path | None = ..., executable_path: _Path | None = ..., command: str | None = ..., cwd: _Path | None = ..., args: Sequence[str] | None = ..., env: Mapping[str, str] | None = ..., user_data_dir: _Path | None = ..., screenshots_dir: _Path | None = ...) -> types.Started:
        'Launch an Electron app and wait for its first window. Logs, requests and IPC are recorded from its first line. Read `notes`.'
    async def stop_app(self) -> types.Stopped:
        'Quit the app, by force if it refuses. Safe when none runs. The journal stays readable.'
    async def storage(self, *, timeout_ms: int = ..., window_id: int | None = ..., reveal: bool = ..., kind: Literal['cookies', 'local', 'session', 'indexeddb'], match: str = ..., set: Mapping[str, Any] | None = ..., remove: Sequence[str] | None = ..., url: str | None = ...) -> types.Stored:
        'List, set or remove ("*" is all) a window\'s stored items by key. IndexedDB keys are db/store/key.'
    async def switch_window(self, *, reveal: bool = ..., timeout_ms: int = ..., window_id: int | None = ..., index: int | None = ..., title_match: str | None = ...) -> types.Switched:
        'Make a window current and focus it: by its index in windows_list, a part of its title, or windowId.'
    async def timeline(self, *, reveal: bool = ..., since: int | None = ..., window_id: int | None = ..., limit: int = ..., clear: bool = ..., kinds: Sequence[Literal['action', 'console', 'network', 'ipc', 'window', 'dialog', 'logpoint']] | None = ...) -> types.Timeline:
        'Actions, console lines, requests, IPC, window events and dialogs of all processes in one order.'
    async def type(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., text: str) -> types.Filled:
        'Replace the text of a field, contenteditable or code editor. For key events, use keyboard_type.'
    async def uncheck(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., force: bool = ...) -> types.ActionResult:
        'Uncheck a checkbox, unless it is unchecked.'
    async def wait(self, *, ms: int) -> types.Done:
        'Pause. Prefer wait_for_selector or wait_for.'
    async def wait_for(self, *, timeout_ms: int = ..., window_id: int | None = ..., js: str, poll_ms: int = ...) -> types.Value:
        'Poll a function body in the page until it returns something truthy, and return that.'
    async def wait_for_event(self, *, reveal: bool = ..., timeout_ms: int = ..., kinds: Sequence[Literal['action', 'console', 'network', 'ipc', 'window', 'dialog', 'logpoint']] | None = ..., match: str | None = ..., since: int | None = ...) -> types.Awaited:
        'Wait for a timeline event: a line, request, IPC message, window or dialog.'
    async def wait_for_selector(self, *, timeout_ms: int = ..., window_id: int | None = ..., selector: str | None = ..., ref: int | None = ..., state: Literal['attached', 'detached', 'visible', 'hidden'] = ...) -> types.Reached:
        'Wait until the first match reaches a state.'
    async def window_set(self, *, timeout_ms: int = ..., window_id: int | None = ..., x: int | None = ..., y: int | None = ..., width: int | None = ..., height: int | None = ..., bounds: Mapping[str, Any] | None = ..., state: Literal['normal', 'maximized', 'minimized', 'fullscreen', 'hidden'] | None = ..., zoom: float | None = ..., focus: bool = ...) -> types.WindowState:
        'Move, resize, zoom or focus a window, or set its state. Returns what it really became.'
    async def windows_list(self, *, reveal: bool = ..., timeout_ms: int = ...) -> types.WindowList:
        'Every window, and in `views` every view and webview. Page tools take their `windowId`.'
