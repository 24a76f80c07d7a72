"""Finding executables in the layouts of other platforms, and naming failures that need another machine."""

import plistlib

import pytest

from electroscope.core.errors import ToolError
from electroscope.electron.binary import allows_inspector, executable, find_electron
from electroscope.electron.failures import launch_failure


def program(path, content=b"x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.chmod(0o755)
    return path


def test_a_macos_bundle_and_its_fuses(tmp_path):
    contents = tmp_path / "My App.app" / "Contents"
    binary = program(contents / "MacOS" / "Mine")
    (contents / "Info.plist").write_bytes(plistlib.dumps({"CFBundleExecutable": "Mine"}))
    fuses = b"dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x051110r"
    program(contents / "Frameworks" / "Electron Framework.framework" / "Electron Framework", fuses)
    assert executable(contents.parent) == binary and not allows_inspector(binary)


def test_an_unpacked_appimage(tmp_path):
    for name in ("AppRun", "resources.pak", "chrome-sandbox"):
        program(tmp_path / name)
    binary = program(tmp_path / "the-app", b"x" * 100)
    assert executable(tmp_path) == executable(tmp_path / "AppRun") == binary


def test_npms_launcher_script_leads_to_the_binary(tmp_path):
    package = tmp_path / "node_modules" / "electron"
    binary = program(package / "dist" / "Custom.app" / "run")
    (package / "path.txt").write_text("Custom.app/run")
    assert executable(program(tmp_path / "node_modules" / ".bin" / "electron.cmd")) == binary


def test_a_package_with_no_binary(tmp_path):
    (tmp_path / "node_modules" / "electron").mkdir(parents=True)
    with pytest.raises(ToolError, match=r"install\.js"):
        find_electron([tmp_path], {})
    other = program(tmp_path / "other")
    assert find_electron([tmp_path], {"ELECTRON_BINARY": str(other)}) == other


def test_the_sandbox_restriction_is_named():
    output = ["[1:FATAL:setuid_sandbox_host.cc(163)] The SUID sandbox helper binary was found, but is not"]
    error = launch_failure({"signal": "SIGTRAP"}, output, lock_refused=None)
    assert error.reason == "sandbox" and "SIGTRAP" in error.error and "--no-sandbox" in error.hint
