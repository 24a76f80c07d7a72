from .label import ACROSS, DEAD, REFUSED, UNKEPT, Label, at, by

UIW = ".w-split-bar"
DOCK_BAR = ".splitbar-vertical"
MENU_EDGE = "#layout_admin_resizer_left"
FILED = {"selector": "#memo", "toSelector": "#trips"}
UNFILED = "inbox,memo,quote,trips,lisbon"
PROMOTED = {"selector": "#intro_anchor", "toSelector": "#final_anchor"}
UNPROMOTED = "drafts,intro,method,final,abstract"
KNOB = ".ant-slider-handle"

LABELS = [
    Label("uiw-split?sound", by(150, UIW), 150),
    Label("uiw-split?capped", by(150, UIW), 65, "clamped", "max", "maxWidth"),
    Label("uiw-split?locked", by(150, UIW), 0, f"{DEAD} covered", "disable"),
    Label("uiw-split?even", by(150, UIW), 0, "clamped", "flex", "0 0 240px"),
    Label("devbook?sound", by(150, ".gutter"), 150),
    Label("devbook?roomy", by(150, ".gutter"), 66, "clamped", "minWidths"),
    Label("devbook?forgetful", by(150, ".gutter"), 0, "snapped_back", "onResizeFinished"),
    Label("window-splitter?sound", by(150, ".bar"), 150),
    Label("window-splitter?third", by(150, ".bar"), 55, "clamped", "max"),
    Label("window-splitter?stored", by(150, ".bar"), 0, DEAD, "disabled"),
    Label("dock-spawn?sound", by(150, DOCK_BAR), 150),
    Label("dock-spawn?fenced", at(640, 112, 200), 80, "clamped", "moveOnlyWithinDockConatiner"),
    Label("dock-spawn?hinted", by(150, DOCK_BAR), 0, "covered", "drop-hint"),
    Label("vaadin?sound", at(272, 150, 150), 150),
    Label("vaadin?wide", at(272, 150, 150), 64, "clamped", "min-width"),
    Label("vaadin?saved", at(272, 150, 150), 150, "handler_error", "contactsWidth"),
    Label("w2ui?sound", by(150, MENU_EDGE), 150),
    Label("w2ui?slim", by(-150, MENU_EDGE), -60, "clamped", "minSize"),
    Label("w2ui?preview", by(150, MENU_EDGE), 225, "drift", "zoom"),
    Label("react-sortable?sound", ACROSS, "plan,ship"),
    Label("react-sortable?gripless", ACROSS, "ship", DEAD, "handle"),
    Label("react-sortable?apart", ACROSS, "ship", REFUSED, "group"),
    Label("treeview?sound", FILED, "inbox,quote,trips,lisbon,memo"),
    Label("treeview?guarded", FILED, UNFILED, REFUSED, "canDrop"),
    Label("treeview?logged", FILED, UNFILED, REFUSED, "onDrop"),
    Label("jstree?sound", PROMOTED, "drafts,method,final,intro,abstract"),
    Label("jstree?renames", PROMOTED, UNPROMOTED, REFUSED, "check_callback"),
    Label("jstree?pinned", PROMOTED, UNPROMOTED, DEAD, "is_draggable"),
    Label("tdesign?sound", at(247, 24, 150), 150),
    Label("tdesign?bounded", at(247, 24, 150), 60, "clamped", "maxWidth"),
    Label("tdesign?titled", by(150), 0, "covered swallowed", "stopPropagation"),
    Label("antd-vue?sound", by(150, KNOB), 150),
    Label("antd-vue?oneway", by(150, KNOB), 0, UNKEPT, "value", "oneway"),
    Label("antd-vue?muted", by(150, KNOB), 0, DEAD, "disabled"),
    Label("vue3-resizable?sound", by(150), 150),
    Label("vue3-resizable?kept", by(150), 70, "clamped", "parent"),
    Label("vue3-resizable?railed", by(150), 0, f"{DEAD} clamped", "disabled"),
    Label("logicflow?sound", at(200, 200, 150), 150),
    Label("logicflow?silent", at(200, 200, 150), 0, DEAD, "isSilentMode"),
    Label("logicflow?ruled", at(200, 200, 150), 0, f"{DEAD} clamped", "MoveRules"),
]
