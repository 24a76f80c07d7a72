import pytest

from support.client import connect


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
