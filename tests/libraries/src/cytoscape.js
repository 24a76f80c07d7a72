import cytoscape from "cytoscape";
import { chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  locked: { autolock: true, userPanningEnabled: false },
  ungrabbed: { autoungrabify: true },
};
const graph = cytoscape({
  container: root,
  elements: [
    { data: { id: "load" }, position: { x: 200, y: 200 } },
    { data: { id: "save" }, position: { x: 500, y: 400 } },
  ],
  layout: { name: "preset", fit: false },
  ...chosen(exhibits, () => graph.$("#load").position("x")),
});
