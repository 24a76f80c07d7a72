import { Canvas, Rect } from "fabric";
import { chosen, root } from "../stage.js";

const PAGE_WIDTH = 280;

root.innerHTML = '<canvas id="page" width="800" height="500"></canvas>';
const canvas = new Canvas("page", { backgroundColor: "#fafafa" });
const shape = new Rect({ left: 200, top: 160, width: 120, height: 80, fill: "#46a" });
canvas.add(shape);

const exhibits = {
  sound() {},
  locked() {
    shape.set({ lockMovementX: true });
  },
  fenced() {
    canvas.on("object:moving", function keepOnPage({ target }) {
      target.left = Math.min(target.left, PAGE_WIDTH);
    });
  },
};
chosen(exhibits, () => shape.left)();
