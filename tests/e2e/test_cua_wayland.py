"""The cua tools under Wayland, which has no real input to give: every box is answered by its tree."""

import pytest

from support.client import connect, environment, eventually
from support.desktop import Desk, session_bus
from support.wayland import compositor

pytestmark = pytest.mark.only_on("linux")


@pytest.fixture(scope="module", params=["alone", "with_xwayland"])
def desk(request, tmp_path_factory):
    with (
        compositor(xwayland=request.param == "with_xwayland") as variables,
        session_bus(environment(**variables)) as env,
        connect(tmp_path_factory.mktemp("wayland"), "--tools", "all", env=env) as mcp,
    ):
        desk = Desk(mcp, env)
        desk.launch("quirks/desktop")
        yield desk


def heard(desk):
    return eventually(lambda: desk.mcp.main("return heard.splice(0)"))


def box_of(desk, form):
    (row,) = eventually(lambda: [one for one in desk.windows() if one["window_id"] != form["window_id"]])
    assert "degraded" not in row
    return {"pid": row["pid"], "window_id": row["window_id"]}


@pytest.mark.parametrize(
    ("button", "answer", "said"),
    [("Ask", "Discard", "Discard"), ("Confirm", "OK", "Confirmed true"), ("Import", "Cancel", None)],
)
def test_a_dialog_is_answered_by_index(desk, button, answer, said):
    mcp, form = desk.mcp, desk.window("Form")
    assert mcp.cua_click(**desk.at(form, button))["effect"] == "confirmed"
    assert mcp.cua_click(**desk.at(box_of(desk, form), answer))["effect"] == "confirmed"
    eventually(lambda: len(desk.windows()) == 1)
    eventually(lambda: said in (None, mcp.get_text(selector="#status")["text"]))


def test_a_file_dialog_takes_a_path_or_dialog_handler(desk):
    mcp, form = desk.mcp, desk.window("Form")
    ask = "electron.dialog.showOpenDialog({}).then((answer) => heard.push(answer.filePaths))"
    mcp.main(ask)
    box = box_of(desk, form)
    assert "cua_set_value" in mcp.fails("cua_press_key", **box, key="return")["hint"]
    mcp.cua_set_value(**desk.at(box, "Path"), value=__file__)
    mcp.cua_press_key(**box, key="return", delivery_mode="foreground")
    assert heard(desk) == [[__file__]]
    mcp.main(ask)
    box_of(desk, form)
    mcp.dialog_handler(action="dismiss")
    assert heard(desk) == [[]]


def test_a_context_menu_is_picked_from_by_index(desk):
    form = desk.window("Form")
    desk.mcp.cua_click(**desk.at(form, "Count"), button="right")
    desk.mcp.cua_click(**desk.at(box_of(desk, form), "Duplicate"))
    assert heard(desk) == ["Duplicate"]


def test_real_input_is_refused(desk):
    for args in ({"scope": "desktop"}, {**desk.window("Form"), "delivery_mode": "foreground"}):
        refused = desk.mcp.fails("cua_press_key", key="a", **args)
        assert (refused["reason"], refused["effect"]) == ("unsupported_platform", "refused")


def test_a_native_program_is_listed_and_worked_by_its_tree(desk):
    with desk.form("gtk", "Native") as (form, said):
        assert desk.mcp.cua_click(**desk.at(form, "Save"))["effect"] == "confirmed"
        assert said() == "Saved"
