import { GridStack } from "gridstack";
import "gridstack/dist/gridstack.css";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  max: { maxW: 4 },
  pinned: { noMove: true },
};
root.className = "grid-stack";
const grid = GridStack.init({ cellHeight: 80, alwaysShowResizeHandle: true }, root);
grid.addWidget({
  id: "sales",
  x: 0,
  y: 0,
  w: 3,
  h: 2,
  content: "Sales",
  ...chosen(exhibits, () => box(".grid-stack-item").right),
});
