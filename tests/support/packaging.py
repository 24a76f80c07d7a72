"""Makes packaged apps out of the stock Electron, as a packager would."""

import json
import os
import shutil
import struct
from pathlib import Path

from support.client import FIXTURES, electron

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


def copy_runtime(folder, lane="main"):
    stock = Path(electron(lane))
    shutil.copytree(stock.parent, folder, copy_function=link_or_copy, symlinks=True)
    return folder / stock.name


def package(folder, main="plain.cjs", lane="main", inspect_fuse=True):
    """Returns the executable of an app made of the files in quirks/starts."""
    stock = copy_runtime(folder, lane)
    binary = stock.rename(stock.with_stem("packaged"))
    files = {file.name: file.read_bytes() for file in (FIXTURES / "quirks" / "starts").iterdir()}
    files["package.json"] = json.dumps({"name": "packaged", "version": "1.0.0", "main": main}).encode()
    (folder / "resources" / "app.asar").write_bytes(asar(files))
    if not inspect_fuse:
        data = bytearray(binary.read_bytes())
        data[data.index(FUSES) + len(FUSES) + 2 + 3] = ord("0")
        # It is a link to the stock binary, which must stay as it is.
        binary.unlink()
        binary.write_bytes(data)
        binary.chmod(0o755)
    return binary
