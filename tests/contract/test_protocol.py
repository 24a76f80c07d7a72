"""tsc holds the JavaScript to the declared protocol: a name that is misspelt there fails `lint`."""

import shutil
import subprocess

from support.client import ROOT

SLIPS = {
    "main/probes/menus.cjs": ('command("menus.list"', 'command("menus.lsit"'),
    "main/probes/lifecycle.cjs": ('emit("lock.refused"', 'emit("lock.refuse"'),
    "main/probes/windows.bounds.cjs": ("resizable: window", "resizeable: window"),
    "main/probes/cua.cjs": ("minimized: window", "minimised: window"),
    "supervisor/taps/app.targets.cjs": ("inPage: true", "inpage: true"),
    "page/features/reading.cjs": ("  attribute:", "  atribute:"),
    "page/features/input.keys.cjs": ("focusInFrame:", "focusInIframe:"),
    "page/features/input.cjs": ("secret, other:", "secret, others:"),
}


def test_a_misspelt_command_event_or_field_is_found(tmp_path):
    shutil.copytree(ROOT / "inject", tmp_path / "inject")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules", target_is_directory=True)
    for name, (right, wrong) in SLIPS.items():
        file = tmp_path / "inject" / name
        file.write_text(file.read_text("utf-8").replace(right, wrong), "utf-8")
    tsc = shutil.which("tsc", path=ROOT / "node_modules" / ".bin")
    said = subprocess.run([tsc], cwd=tmp_path, capture_output=True, text=True).stdout
    faulted = {line.partition("(")[0] for line in said.splitlines() if line.startswith("inject/")}
    assert faulted == {f"inject/{name}" for name in SLIPS}
