import pytest

from support.rpc import notes_args, serve


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """`electroscope serve`, with Notes loaded."""
    with serve(tmp_path_factory.mktemp("served")) as server:
        with server.client() as client:
            client.call("start_app", **notes_args(server.folder))
            client.call("wait_for_selector", selector="#note-3")
        yield server


@pytest.fixture
def rpc(served):
    with served.client() as client:
        yield client


@pytest.fixture
def no_display(monkeypatch):
    """For an app that this process launches: it gets a private display, as a server's does."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
