import pytest

from electroscope.core.errors import ToolError
from electroscope.desktop import apps
from electroscope.features.cua.rules.keys import chord_of
from electroscope.features.cua.rules.sessions import Sessions
from electroscope.features.cua.rules.tokens import Snapshots
from electroscope.features.cua.rules.verdict import of_readback, of_typing


@pytest.mark.parametrize(
    ("names", "chord"),
    [
        (["ctrl", "S"], "Control+s"),
        (["s", "CMD"], "Meta+s"),
        (["ctrl+shift+p"], "Control+Shift+P"),
        (["ctrl", "+"], "Control++"),
        (["return"], "Enter"),
        (["option", "page_down"], "Alt+PageDown"),
        (["space"], "Space"),
        (["alt"], "Alt"),
    ],
)
def test_key_names(names, chord):
    assert str(chord_of(names)) == chord


@pytest.mark.parametrize("names", [["a", "b"], ["hyper", "a"], ["bogus"], [""]])
def test_what_is_no_chord_is_refused(names):
    with pytest.raises(ToolError, match="BAD_ARGUMENT"):
        chord_of(names)


def test_a_snapshot_goes_stale_only_by_one_of_its_own_window():
    snapshots = Snapshots()
    first, other = snapshots.add(7, 1, [10, 11]), snapshots.add(7, 2, [12])
    assert snapshots.resolve("click", f"{first.id}:1", 1, first.id) == (first, 11)
    snapshots.add(7, 1, [10, 11])
    assert snapshots.resolve("click", None, 0, other.id) == (other, 12)
    for handles, reason in [
        ((None, 1, first.id), "stale_element_token"),
        (("nonsense", None, None), "invalid_element_token"),
        ((f"{other.id}:0", 3, None), "conflicting_element_target"),
        ((None, -1, other.id), "invalid_element_index"),
    ]:
        with pytest.raises(ToolError, match=reason):
            snapshots.resolve("click", *handles)


def test_ending_a_session_ends_the_implicit_one_and_no_other():
    sessions = Sessions()
    sessions.start("kept")
    sessions.start("short")
    assert sessions.enter(None) == "short"
    assert sessions.end(None) == ["short", "default"]
    assert sessions.enter("kept") == "kept"
    with pytest.raises(ToolError, match="this session has ended"):
        sessions.enter(None)
    sessions.start("short")
    assert sessions.enter(None) == "short"


def test_values_are_judged_by_what_was_read_back():
    verdicts = [of_readback("a\r\nb", "old", after) for after in ("a\nb", "a", "old")]
    assert verdicts == ["confirmed", "partial", "suspected_noop"]
    assert [of_typing("ab", "x", after) for after in ("xab", "xa", "x")] == verdicts


@pytest.mark.only_on("linux")
def test_installed_apps_are_found_behind_links_and_scripts(tmp_path, monkeypatch):
    def program(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)
        return path

    linked, wrapped = (program(tmp_path / name / name, "binary") for name in ("linked", "wrapped"))
    for executable in (linked, wrapped):
        program(executable.parent / "resources/app.asar", "")
    (tmp_path / "link").symlink_to(linked)
    script = program(tmp_path / "bin/start", f'#!/bin/sh\nexec {wrapped} "$@"\n')
    entries = {"Linked": f"env A=1 {tmp_path}/link %U", "Wrapped": script, "Shell": "sh", "Broken": '"'}
    for name, command in entries.items():
        program(tmp_path / f"applications/{name}.desktop", f"[Desktop Entry]\nName={name}\nExec={command}\n")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "none"))
    found = {app.name: app.command for app in apps.installed()}
    assert found == {"Linked": (str(linked),), "Wrapped": (str(wrapped),), "Shell": ("sh",)}
