"""Electron's private names stand in versions.cjs alone."""

import re

from support.client import ROOT

PRIVATE = re.compile(
    r"""\._[a-zA-Z]\w*|["'`]_[a-zA-Z]\w*|["'`]-[a-z]+-[a-z-]+|\bBROWSER_\w+|process\.versions\.electron[,).]"""
    r"|\b(?:popupAt|closePopupAt|getDefaultRoleAccelerator|getCheckStatus|getHiddenValue|sendReply)\b"
)
NODES_OWN = {"_destroyed", "_extensions", "_handle", "_header", "_idleTimeout", "_onTimeout", "_repeat"}
NODES_OWN |= {"_write", "_writev", "_final", "_idleStart", "_timerArgs"}


def names_in(file):
    code = re.sub(r"^\s*(//|/?\*).*", "", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {name.lstrip(".\"'`") for name in PRIVATE.findall(code)} - NODES_OWN


def test_no_other_file_has_one():
    files = [file for folder in ("main", "preload") for file in (ROOT / "inject" / folder).rglob("*.cjs")]
    found = {file.name: names for file in files if (names := names_in(file))}
    assert "_invokeHandlers" in found.pop("versions.cjs")
    assert found == {}
