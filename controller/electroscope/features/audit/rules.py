"""Electron's security checklist, as functions of what was read from the running app."""

import ipaddress
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from electroscope.features.audit.findings import Fault, Place, Severity
from electroscope.features.audit.protocol import ContentsSetup

SWITCHES: dict[str, Severity] = {
    "ignore-certificate-errors": "critical",
    "disable-web-security": "critical",
    "no-sandbox": "serious",
    "allow-running-insecure-content": "serious",
    "disable-site-isolation-trials": "moderate",
}
# Each preference's rule, its unsafe value, and how severe that is with local and with remote content.
_PREFERENCES: dict[str, tuple[str, bool, Severity, Severity, str]] = {
    "nodeIntegration": ("node-integration", True, "critical", "critical", "any script in the page has Node"),
    "contextIsolation": (
        "context-isolation",
        False,
        "serious",
        "critical",
        "the page can tamper with its preload",
    ),
    "webSecurity": (
        "web-security",
        False,
        "serious",
        "critical",
        "the page can read other origins and files",
    ),
    "sandbox": ("sandbox", False, "moderate", "serious", "an exploit in the page has the user's rights"),
    "nodeIntegrationInWorker": (
        "node-integration-in-worker",
        True,
        "serious",
        "critical",
        "workers have Node",
    ),
    "nodeIntegrationInSubFrames": (
        "node-integration-in-subframes",
        True,
        "moderate",
        "serious",
        "iframes get the preload",
    ),
    "allowRunningInsecureContent": (
        "insecure-content-allowed",
        True,
        "moderate",
        "serious",
        "scripts may come over HTTP",
    ),
    "experimentalFeatures": (
        "experimental-features",
        True,
        "minor",
        "moderate",
        "untested features of Chromium are on",
    ),
}
# In the order of the binary's fuses, with the safe state of each that has one.
_FUSES = (
    ("RunAsNode", False),
    ("EnableCookieEncryption", True),
    ("EnableNodeOptionsEnvironmentVariable", False),
    ("EnableNodeCliInspectArguments", False),
    ("EnableEmbeddedAsarIntegrityValidation", True),
    ("OnlyLoadAppFromAsar", True),
    ("LoadBrowserProcessSpecificV8Snapshot", None),
    ("GrantFileProtocolExtraPrivileges", False),
)
_LOOSE_SOURCES = ("'unsafe-eval'", "'unsafe-inline'", "*", "http:", "https:", "data:")
_STRICTER = ("'nonce-", "'sha", "'strict-dynamic'")


@dataclass
class PageFacts:
    """What is None could not be read."""

    window_id: int
    url: str
    is_webview: bool
    requested: list[str]
    setup: ContentsSetup | None = None
    policies: list[str] | None = None
    """The enforced Content Security Policies, from headers and from the document."""
    exposed: list[str] | None = None


def page_faults(page: PageFacts) -> Iterator[Fault]:
    for rule, severity, text, detail in (*_of_setup(page), *_of_content(page)):
        yield Fault("security", rule, severity, text, Place(window_id=page.window_id, detail=detail))


def switch_faults(switches: list[str]) -> Iterator[Fault]:
    for name in switches:
        yield Fault("security", name, SWITCHES[name], f"The app runs with --{name}.")


def fuse_faults(states: bytes, packaged: bool) -> Iterator[Fault]:
    unsafe = [
        f"{name} is {'off' if safe else 'on'}"
        for (name, safe), state in zip(_FUSES, states.decode("latin-1"), strict=False)
        if safe is not None and state == ("0" if safe else "1")
    ]
    if unsafe:
        text = (
            "Some fuses are unsafe."
            if packaged
            else "An unpackaged Electron's fuses: audit the packaged app."
        )
        severity: Severity = "moderate" if packaged else "minor"
        yield Fault("security", "fuses", severity, text, Place(detail=", ".join(unsafe)))


_Said = tuple[str, Severity, str, str | None]
"""A rule, its severity, its text, and a detail."""


def _of_setup(page: PageFacts) -> Iterator[_Said]:
    if not (setup := page.setup):
        return
    remote, preferences = _is_remote(page.url), setup.preferences or {}
    for name, (rule, unsafe, at_home, abroad, means) in _PREFERENCES.items():
        if preferences.get(name) is unsafe:
            yield rule, abroad if remote else at_home, f"{name} is {str(unsafe).lower()}: {means}.", None
    if features := preferences.get("enableBlinkFeatures"):
        yield (
            "blink-features",
            "minor",
            "enableBlinkFeatures turns on what Chromium keeps off.",
            str(features),
        )
    if page.is_webview and preferences.get("disablePopups") is False:
        yield "webview-popups", "moderate", "A webview has allowpopups.", None
    if preferences.get("webviewTag") and not setup.guards_webviews:
        text = "webviewTag is on, and no will-attach-webview listener checks a webview's options."
        yield "webview-options", "serious", text, None
    unguarded: Severity = "serious" if remote or preferences.get("nodeIntegration") else "moderate"
    if not setup.guards_navigation:
        yield "navigation", unguarded, "No will-navigate listener: the page can go to any site.", None
    if setup.guards_opening is False and not preferences.get("disablePopups"):
        yield "window-open", unguarded, "No setWindowOpenHandler: the page can open any site.", None
    if setup.guards_permissions is False:
        text = "The session has no setPermissionRequestHandler, so it grants the camera and all else."
        yield "permissions", "serious" if remote else "moderate", text, None


def _of_content(page: PageFacts) -> Iterator[_Said]:
    if insecure := [url for url in dict.fromkeys([page.url, *page.requested]) if _is_insecure(url)]:
        more = f" and {len(insecure) - 1} more" if insecure[1:] else ""
        yield "insecure-content", "serious", "Content is requested without TLS.", insecure[0][:200] + more
    if page.policies is not None:
        allowed = [sources for policy in page.policies if (sources := _loose_sources(policy)) is not None]
        if not allowed:
            yield "csp", "serious", "No Content-Security-Policy limits the page's scripts.", None
        elif loose := [source for source in _LOOSE_SOURCES if all(source in one for one in allowed)]:
            yield (
                "csp-unsafe",
                "moderate",
                "The Content-Security-Policy allows unsafe scripts.",
                " ".join(loose),
            )
    if page.exposed:
        text = "The page has ipcRenderer itself, and can send on any channel."
        yield "exposed-ipc", "serious", text, ", ".join(page.exposed)[:200]
    if page.url.startswith("file:"):
        yield "file-protocol", "minor", "A file: page can read other files. Prefer a custom protocol.", None


def _loose_sources(policy: str) -> set[str] | None:
    """None if the policy says nothing of scripts."""
    directives = {
        words[0]: words[1:] for one in reversed(policy.lower().split(";")) if (words := one.split())
    }
    sources = directives.get("script-src", directives.get("default-src"))
    if sources is None:
        return None
    loose = set(sources) | ({"http:", "https:"} if "*" in sources else set())
    if any(source.startswith(_STRICTER) for source in sources):
        loose -= {"'unsafe-inline'"}
    return loose & {"'unsafe-eval'"} if "'strict-dynamic'" in sources else loose


def _is_remote(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    host = parts.hostname or ""
    if parts.scheme not in ("http", "https", "ws", "wss", "ftp") or f".{host}".endswith(".localhost"):
        return False
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return True


def _is_insecure(url: str) -> bool:
    return url.startswith(("http:", "ws:", "ftp:")) and _is_remote(url)
