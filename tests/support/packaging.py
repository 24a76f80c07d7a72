"""Makes packaged apps out of the stock Electron, as a packager would."""

import json
import os
import plistlib
import shutil
import struct
import subprocess
from pathlib import Path

from support.client import FIXTURES, electron
from support.systems import MAC

FUSES = b"dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX"


def asar(files):
    offset, listing = 0, {}
    for name, data in files.items():
        listing[name] = {"size": len(data), "offset": str(offset)}
        offset += len(data)
    header = json.dumps({"files": listing}).encode()
    padded = header + b"\0" * (-len(header) % 4)
    return (
        struct.pack("<4I", 4, len(padded) + 8, len(padded) + 4, len(header))
        + padded
        + b"".join(files.values())
    )


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def dist(lane="main"):
    """The folder that npm's package calls so."""
    return Path(electron(lane)).parents[3 if MAC else 0]


def resources(binary):
    return binary.parents[1] / "Resources" if MAC else binary.with_name("resources")


def copy_runtime(folder, lane="main"):
    # Signing writes into the files.
    shutil.copytree(dist(lane), folder, copy_function=shutil.copy2 if MAC else link_or_copy, symlinks=True)
    return folder / Path(electron(lane)).relative_to(dist(lane))


def folder_of(binary):
    """What a user takes for the app."""
    return binary.parents[2 if MAC else 0]


def turn_inspector_off(holder):
    data = bytearray(holder.read_bytes())
    data[data.index(FUSES) + len(FUSES) + 2 + 3] = ord("0")
    # It is a link to the stock binary, which must stay as it is.
    holder.unlink()
    holder.write_bytes(data)
    holder.chmod(0o755)


def package(folder, main="plain.cjs", lane="main", inspect_fuse=True):
    """Returns the executable of an app made of the files in quirks/starts."""
    stock = copy_runtime(folder, lane)
    binary = stock.rename(stock.with_stem("packaged"))
    files = {file.name: file.read_bytes() for file in (FIXTURES / "quirks" / "starts").iterdir()}
    files["package.json"] = json.dumps({"name": "packaged", "version": "1.0.0", "main": main}).encode()
    (resources(binary) / "app.asar").write_bytes(asar(files))
    if not inspect_fuse:
        framework = binary.parents[1] / "Frameworks/Electron Framework.framework/Electron Framework"
        turn_inspector_off(framework.resolve() if MAC else binary)
    if MAC:
        info = binary.parents[1] / "Info.plist"
        info.write_bytes(
            plistlib.dumps(plistlib.loads(info.read_bytes()) | {"CFBundleExecutable": binary.name})
        )
        subprocess.run(["codesign", "--force", "--deep", "--sign", "-", folder_of(binary)], check=True)
    return binary
