import Drawflow from "drawflow";
import "drawflow/dist/drawflow.min.css";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound() {},
  locked(editor) {
    editor.editor_mode = "view";
  },
  throws(editor) {
    const saved = { fetch: { x: 100, y: 100 } };
    editor.on("nodeMoved", (id) => {
      saved[id].left = editor.getNodeFromId(id).pos_x;
    });
  },
};
const flow = new Drawflow(root);
flow.start();
flow.addNode("fetch", 0, 1, 100, 100, "", {}, "Fetch");
flow.addNode("store", 1, 0, 550, 300, "", {}, "Store");
chosen(exhibits, () => box("#node-1").left - box("#node-2").left)(flow);
