import { w2layout } from "w2ui/w2ui-2.0.es6.js";
import "w2ui/w2ui-2.0.css";
import { box, chosen, root } from "../stage.js";

function admin(menu, options) {
  const panels = [
    { type: "left", size: 220, resizable: true, html: "Menu", ...menu },
    { type: "main", html: "Report" },
  ];
  return new w2layout({ box: root, name: "admin", padding: 6, panels, ...options });
}

const exhibits = {
  sound: () => admin(),
  slim: () => admin({ minSize: 160 }),
  preview() {
    Object.assign(root.style, { zoom: 1.5, width: "600px", height: "400px" });
    admin();
  },
};
chosen(exhibits, () => box("#layout_admin_panel_left").right)();
