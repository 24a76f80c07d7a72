import { DockManager, PanelContainer } from "dock-spawn-ts/lib/js/index.js";
import "dock-spawn-ts/lib/css/dock-manager.css";
import "dock-spawn-ts/lib/css/dock-manager-style.css";
import { box, chosen, root } from "../stage.js";

function panel(manager, title) {
  const content = Object.assign(document.createElement("div"), { textContent: title });
  return new PanelContainer(root.appendChild(content), manager, title);
}

function workbench(config) {
  const manager = new DockManager(root, config);
  manager.initialize();
  manager.resize(900, 600);
  return manager;
}

function docked() {
  const manager = workbench();
  manager.dockLeft(manager.context.model.documentManagerNode, panel(manager, "Outline"), 0.3);
}

const exhibits = {
  sound: docked,
  fenced() {
    const manager = workbench({ dialogRootElement: document.body, moveOnlyWithinDockConatiner: true });
    manager.floatDialog(panel(manager, "Find"), 520, 100).resize(300, 200);
  },
  hinted() {
    docked();
    const hint = `<div class="drop-hint" style="position: absolute; inset: 0; z-index: 2000"></div>`;
    root.insertAdjacentHTML("beforeend", hint);
  },
};
chosen(exhibits, () => box(".dialog-floating, .splitbar-vertical").left)();
