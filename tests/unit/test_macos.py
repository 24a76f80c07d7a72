"""The logic of macOS's branches, which needs no Mac."""

import json
import plistlib
import subprocess

import pytest

from electroscope.electron.binary import allows_inspector, executable
from electroscope.electron.driver import node
from support.client import ROOT

FUSES = b"dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x05"


def native_parts(key, code, platform="darwin"):
    script = "JSON.stringify(require(process.argv[1]).nativeParts(...JSON.parse(process.argv[2])))"
    given = json.dumps([{"key": key, "code": code, "windowsVirtualKeyCode": 65}, platform])
    command = [node(), "-p", script, ROOT / "inject/supervisor/input/native.cjs", given]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


# The codes are those of Carbon's Events.h, and the characters those of NSEvent.h.
@pytest.mark.parametrize(
    ("key", "code", "number", "character"),
    [
        ("a", "KeyA", 0x00, "a"),
        ("s", "KeyS", 0x01, "s"),
        ("P", "KeyP", 0x23, "P"),
        ("5", "Digit5", 0x17, "5"),
        ("Backspace", "Backspace", 0x33, "\x7f"),
        ("Escape", "Escape", 0x35, "\x1b"),
        ("Enter", "NumpadEnter", 0x4C, "\r"),
        ("9", "Numpad9", 0x5C, "9"),
        ("F12", "F12", 0x6F, "\uf70f"),
        ("ArrowUp", "ArrowUp", 0x7E, "\uf700"),
    ],
)
def test_a_key_has_its_mac_code_and_character(key, code, number, character):
    parts = native_parts(key, code)
    assert parts["nativeVirtualKeyCode"] and parts["nativeVirtualKeyCode"] & 0xFFFF == number
    assert parts["text"] == character


def test_a_key_with_no_character_is_kept_from_appkit():
    assert native_parts("Shift", "ShiftLeft") == {}
    assert native_parts("Shift", "ShiftLeft", "linux") == {"nativeVirtualKeyCode": 65}


@pytest.mark.parametrize("form", [plistlib.FMT_XML, plistlib.FMT_BINARY])
@pytest.mark.parametrize("inspect", [b"0", b"1"])
def test_a_bundle_names_its_executable_and_keeps_its_fuses_in_the_framework(tmp_path, form, inspect):
    contents = tmp_path / "My App.app" / "Contents"
    binary = contents / "MacOS" / "my-app"
    framework = contents / "Frameworks" / "Electron Framework.framework" / "Electron Framework"
    for file, data in ((binary, b"launcher"), (framework, FUSES + b"101" + inspect + b"1")):
        file.parent.mkdir(parents=True)
        file.write_bytes(data)
        file.chmod(0o755)
    (contents / "Info.plist").write_bytes(plistlib.dumps({"CFBundleExecutable": "my-app"}, fmt=form))
    assert executable(contents.parent) == binary
    assert allows_inspector(binary) is (inspect == b"1")
