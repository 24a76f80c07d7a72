"""What the tests must do differently on each system."""

import shlex
import subprocess
import sys

import pytest

LINUX, MAC, WINDOWS = (sys.platform == name for name in ("linux", "darwin", "win32"))

linux_only = pytest.mark.only_on("linux")
posix_only = pytest.mark.only_on("linux", "darwin")


def command_line(*words):
    """For this system's shell."""
    return (subprocess.list2cmdline if WINDOWS else shlex.join)([str(word) for word in words])
