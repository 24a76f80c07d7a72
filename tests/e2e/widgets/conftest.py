"""A page with one of every control, loaded afresh for each test."""

import pytest


@pytest.fixture(scope="module")
def started(mcp):
    return mcp.start("quirks/widgets")


@pytest.fixture
def app(mcp, started):
    mcp.main("await electron.webContents.fromId(1).loadFile('index.html')")
    return mcp
