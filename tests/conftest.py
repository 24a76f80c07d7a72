import sys

import pytest

from support.client import connect

PLATFORMS = {"linux", "darwin", "win32"}


def belongs_here(item):
    named = [set(mark.args) for mark in item.iter_markers("only_on")]
    if not all(names and names <= PLATFORMS for names in named):
        raise pytest.UsageError(f"{item.nodeid}: only_on takes some of {sorted(PLATFORMS)}.")
    return all(sys.platform in names for names in named)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not belongs_here(item)])
    items[:] = filter(belongs_here, items)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    with connect(folder, "--tools", "all") as client:
        yield client


@pytest.fixture(scope="module")
def mcp(server):
    """A real MCP client of a real server. Whatever app a module leaves running is stopped."""
    yield server
    server.stop_app()
