"""Failed builds are found in what build tools print."""

import pytest

from electroscope.core.builds import BuildReader, standing_failure
from electroscope.core.records import WindowRecord

ESBUILD_IN_VITE = """\
[vite:esbuild] Transform failed with 1 error:
electron main process rebuilt successfully
/app/src/main.ts:76:6: ERROR: Expected identifier but found "="
76 |  const = = 1;"""


def read(*printed):
    """Each text is printed ten seconds after the one before."""
    reader = BuildReader()
    lines = [(at * 10_000, line) for at, text in enumerate(printed) for line in text.splitlines()]
    return [record for t, line in lines if (record := reader.read(t, line))]


@pytest.mark.parametrize(
    ("failure", "place", "success"),
    [
        (ESBUILD_IN_VITE, "/app/src/main.ts:76:6", "built in 98ms."),
        ('✘ [ERROR] Unexpected "="\n    src/a.ts:3:6:', "src/a.ts:3:6", "[watch] build finished"),
        (
            "ERROR in ./src/a.js 3:6\nModule parse failed\nwebpack 5.9.0 compiled with 1 error in 30 ms",
            "./src/a.js:3:6",
            "webpack 5.9.0 compiled successfully in 20 ms",
        ),
        (
            "src/a.ts(3,6): error TS1134: Variable declaration expected.\n9:00:01 AM - Found 1 error.",
            "src/a.ts:3:6",
            "9:00:05 AM - Found 0 errors. Watching for file changes.",
        ),
        ("[!] RollupError: Expected ident\nC:\\app\\a.js:3:6", "C:\\app\\a.js:3:6", "created out.js in 20ms"),
    ],
)
def test_a_failure_stands_until_a_success(failure, place, success):
    [record] = read(success, failure)
    assert record.url == place and standing_failure([record]) is record
    assert standing_failure(read(failure, success)) is None


def test_a_page_that_reloads_does_not_mend_main():
    assert standing_failure(read(ESBUILD_IN_VITE, "[vite] (client) hmr update /src/App.tsx"))


@pytest.mark.parametrize(("after", "stands"), [(100, True), (60_000, False)])
def test_only_a_restart_that_comes_later_ends_it(after, stands):
    restart = [WindowRecord(t=after, event=event) for event in ("app_exited", "app_started")]
    assert bool(standing_failure([*read(ESBUILD_IN_VITE), *restart])) is stands


def test_other_errors_are_no_builds():
    assert read("[68:1225/191321.2:ERROR:dbus/bus.cc:405] Failed to connect\nError: no such note") == []
