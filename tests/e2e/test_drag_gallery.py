import pytest

from e2e.exhibits import EXHIBITS

CONFUSABLE = {
    "plain/unwired",
    "plain/at-limit",
    "react/keyed",
    "react/uncaptured",
    "react/veiled",
    "plain/hairline",
}


@pytest.fixture(scope="module")
def gallery(mcp):
    mcp.start("gallery")
    return mcp


def check(gallery, exhibit, crowded):
    gallery.js("await show(...arg)", arg=[exhibit.name, crowded])
    diagnosis = gallery.drag(**exhibit.arguments)["diagnosis"]
    assert exhibit.fits(diagnosis["verdict"], diagnosis["summary"]), diagnosis


def label(exhibit):
    return f"{exhibit.verdict}-{exhibit.name}"


@pytest.mark.parametrize("exhibit", EXHIBITS, ids=label)
def test_an_exhibit_gets_its_verdict(gallery, exhibit):
    check(gallery, exhibit, crowded=False)


@pytest.mark.parametrize(
    "exhibit", [exhibit for exhibit in EXHIBITS if exhibit.name in CONFUSABLE], ids=label
)
def test_the_rest_of_a_busy_page_does_not_change_a_verdict(gallery, exhibit):
    check(gallery, exhibit, crowded=True)


def test_every_exhibit_is_dragged(gallery):
    assert set(gallery.js("return exhibits")) == {exhibit.name for exhibit in EXHIBITS}
