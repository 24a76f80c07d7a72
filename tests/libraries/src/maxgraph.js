import { Graph } from "@maxgraph/core";
import { chosen, root } from "../stage.js";

const graph = new Graph(root);
const parent = graph.getDefaultParent();
let step;

function draw(style = {}) {
  graph.batchUpdate(() => {
    step = graph.insertVertex({ parent, value: "Review", position: [100, 100], size: [120, 60], style });
    const target = graph.insertVertex({ parent, value: "Merge", position: [100, 360], size: [120, 60] });
    graph.insertEdge({ parent, source: step, target });
  });
}

function closeMenus(event) {
  event.stopPropagation();
  document.querySelector(".menu")?.remove();
}

const exhibits = {
  sound: () => draw(),
  template: () => draw({ rounded: true, movable: false }),
  inspected() {
    draw();
    root.addEventListener("pointerup", closeMenus, true);
  },
};
chosen(exhibits, () => step.getGeometry().x)();
