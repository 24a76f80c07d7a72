import { Graph } from "@antv/x6";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  fenced: { translating: { restrict: { x: 0, y: 0, width: 280, height: 500 } } },
  invalid: {
    connecting: {
      allowBlank: false,
      validateConnection: ({ targetPort }) => targetPort === "input",
    },
  },
};
const truth = () =>
  location.search === "?invalid" ? `${graph.getEdges().length} edges` : box('[data-cell-id="read"]').left;
const graph = new Graph({ container: root, width: 900, height: 600, ...chosen(exhibits, truth) });

const attrs = { circle: { r: 8, magnet: true, fill: "#fff", stroke: "#46a" } };
const groups = { left: { position: "left", attrs }, right: { position: "right", attrs } };
const step = (id, x, y, port) => ({
  id,
  label: id,
  x,
  y,
  width: 120,
  height: 50,
  ports: { groups, items: [port] },
});
graph.addNode(step("read", 100, 100, { id: "out", group: "right" }));
graph.addNode(step("write", 500, 300, { id: "in", group: "left" }));
