import { LGraph, LGraphCanvas, LiteGraph } from "litegraph.js/build/litegraph.core.js";
import { chosen, root } from "../stage.js";

root.innerHTML = `<canvas id="patch" width="900" height="600"></canvas>`;
const graph = new LGraph();
const view = new LGraphCanvas("#patch", graph);
view.show_info = false;

function place(title, x) {
  const node = new LiteGraph.LGraphNode(title);
  graph.add(node);
  node.pos = [x, 200];
  return node;
}
const [tone, speaker] = [place("Tone", 100), place("Speaker", 500)];
tone.addOutput("out", "audio");
speaker.addInput("in", "audio");

const exhibits = {
  sound() {},
  still() {
    view.allow_dragnodes = false;
  },
  refused() {
    speaker.onConnectInput = (_slot, type) => type === "stereo";
  },
};
chosen(exhibits, () => `at ${Math.round(tone.pos[0])}, ${Object.keys(graph.links).length} links`)();
