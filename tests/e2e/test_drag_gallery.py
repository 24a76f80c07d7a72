import pytest

from e2e.exhibits import EXHIBITS


@pytest.fixture(scope="module")
def gallery(mcp):
    mcp.start("gallery")
    return mcp


@pytest.mark.parametrize("exhibit", EXHIBITS, ids=lambda exhibit: f"{exhibit.verdict}-{exhibit.name}")
def test_an_exhibit_gets_its_verdict(gallery, exhibit):
    gallery.js("await show(arg)", arg=exhibit.name)
    diagnosis = gallery.drag(**exhibit.arguments)["diagnosis"]
    assert diagnosis["verdict"] == exhibit.verdict, diagnosis
    assert [word for word in exhibit.words if word not in diagnosis["summary"]] == [], diagnosis["summary"]


def test_every_exhibit_is_dragged(gallery):
    assert set(gallery.js("return exhibits")) == {exhibit.name for exhibit in EXHIBITS}
