"""A call that is right for cua-driver 0.37.0 is right for the cua tool of the same name."""

import re

import jsonschema
import pytest

# The arguments in its tools/list on Linux: a type, a range or the choices, and ! if it is required.
ARGUMENTS = """
list_apps: session=string
launch_app: additional_arguments=strings bundle_id=string launch_path=string name=string session=string
  urls=strings
kill_app: pid=integer! session=string
start_session: capture_scope=auto|window|desktop cursor_motion=object cursor_theme=object session=string
end_session: session=string
list_windows: app=string on_screen_only=boolean pid=integer session=string
get_window_state: capture_mode=ax|vision display_only=boolean full_output=boolean
  include_accessibility_tree=boolean include_screenshot=boolean max_depth=integer max_dimension=integer
  max_elements=integer max_image_dimension=integer pid=integer! query=string screenshot_out_file=string
  session=string since=string timeout_ms=100..120000 tree_format=markdown|elements|both verbose=boolean
  window_id=integer
zoom: pid=integer session=string window_id=integer! x1=number! x2=number! y1=number! y2=number!
get_desktop_state: max_image_dimension=integer screenshot_out_file=string session=string
get_screen_size: session=string
click: button=left|right|middle capture_id=string coordinate_frame=window|desktop count=integer
  cursor_id=string delivery_mode=background|foreground element_token=string from_zoom=boolean
  modifier=strings pid=integer scope=window|desktop session=string target=object window_id=integer
  x=number y=number
drag: button=left|right|middle coordinate_frame=window|desktop cursor_id=string
  delivery_mode=background|foreground duration_ms=0..10000 from_x=number! from_y=number! from_zoom=boolean
  modifier=strings pid=integer scope=window|desktop session=string steps=1..200 target=object to_x=number!
  to_y=number! window_id=integer
scroll: amount=1..50 by=line|page coordinate_frame=window|desktop cursor_id=string
  delivery_mode=background|foreground direction=up|down|left|right! element_token=string pid=integer
  scope=window|desktop session=string target=object window_id=integer x=number y=number
type_text: coordinate_frame=window|desktop delivery_mode=background|foreground element_token=string
  pid=integer scope=window|desktop session=string target=object text=string! window_id=integer x=number
  y=number
press_key: coordinate_frame=window|desktop delivery_mode=background|foreground element_token=string
  key=string! modifiers=strings pid=integer scope=window|desktop session=string target=object
  window_id=integer x=number y=number
hotkey: delivery_mode=background|foreground element_token=string keys=strings! pid=integer
  scope=window|desktop session=string target=object window_id=integer x=number y=number
set_value: delivery_mode=background|foreground element_token=string pid=integer session=string
  value=string! window_id=integer
"""
TOOLS = {
    name: words.split() for name, words in re.findall(r"^(\w+): (.*(?:\n .*)*)", ARGUMENTS, re.MULTILINE)
}
SAMPLES = {"string": "a", "integer": 1, "number": 1.5, "boolean": True, "strings": ["a", "b"], "object": {}}
TARGETS = [{"kind": "window", "pid": 1, "window_id": 1}, {"kind": "desktop", "display_id": "primary"}]


def values(name, kind):
    if name == "target":
        return TARGETS
    if ".." in kind:
        return [int(end) for end in kind.split("..")]
    return [SAMPLES[kind]] if kind in SAMPLES else kind.split("|")


@pytest.fixture(scope="module")
def schemas(mcp):
    return {tool.name: tool.input_schema for tool in mcp.portal.call(mcp.client.list_tools).tools}


def test_every_cua_tool_is_held(schemas):
    assert {name for name in schemas if name.startswith("cua_")} == {f"cua_{name}" for name in TOOLS}


@pytest.mark.parametrize("tool", TOOLS)
def test_the_schema_takes_each_argument(schemas, tool):
    schema, words = schemas[f"cua_{tool}"], dict(word.split("=") for word in TOOLS[tool])
    needed = {name: values(name, kind[:-1])[0] for name, kind in words.items() if kind.endswith("!")}
    for name, kind in words.items():
        assert name in schema["properties"]
        for value in values(name, kind.rstrip("!")):
            jsonschema.validate({**needed, name: value}, schema)


def test_target_names_the_window_or_the_desktop(mcp):
    started = mcp.start("quirks/desktop")
    target = {"kind": "window", "pid": started["pid"], "window_id": started["windowId"]}
    state = mcp.cua_get_window_state(pid=started["pid"], tree_format="markdown", max_image_dimension=350)
    assert (state["elements"], state["screenshot_width"]) == ([], 350)
    aim = {"target": target, "x": 10, "y": 9}
    assert mcp.cua_click(**aim, capture_id=state["capture_id"])["effect"] == "confirmed"
    changed = mcp.cua_get_window_state(pid=started["pid"], since="latest")
    assert changed["since_status"] == "diff" and '"Count 1"' in changed["tree_markdown"]
    assert '"Dead"' not in changed["tree_markdown"]
    assert mcp.fails("cua_click", **aim, capture_id=state["capture_id"])["reason"] == "stale_capture"
    assert "disagrees" in mcp.fails("cua_click", **aim, pid=started["pid"] + 1)["error"]
    assert mcp.cua_press_key(key="f7", target=TARGETS[1])["route"] == "global_input"
