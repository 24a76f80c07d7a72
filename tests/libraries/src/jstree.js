import $ from "jquery";
import "jstree";
import "jstree/dist/themes/default/style.css";
import { chosen, root, texts } from "../stage.js";

const leaf = (id) => ({ id, text: id });
const folder = (id, names) => ({ ...leaf(id), state: { opened: true }, children: names.map(leaf) });

function outline({ core, ...options } = {}) {
  const data = [folder("drafts", ["intro", "method"]), folder("final", ["abstract"])];
  $(root).jstree({ plugins: ["dnd"], core: { data, check_callback: true, ...core }, ...options });
}

const exhibits = {
  sound: () => outline(),
  renames: () => outline({ core: { check_callback: (operation) => operation === "rename_node" } }),
  pinned: () => outline({ dnd: { is_draggable: (nodes) => nodes.type !== undefined } }),
};
chosen(exhibits, () => texts(".jstree-anchor") || undefined)();
