import Diagram from "diagram-js";
import "diagram-js/assets/diagram-js.css";
import Modeling from "diagram-js/lib/features/modeling";
import Move from "diagram-js/lib/features/move";
import Selection from "diagram-js/lib/features/selection";
import { box, chosen, root } from "../stage.js";

const diagram = new Diagram({ canvas: { container: root }, modules: [Selection, Modeling, Move] });
const [canvas, factory, bus] = ["canvas", "elementFactory", "eventBus"].map((name) => diagram.get(name));
canvas.setRootElement(factory.createRoot({ id: "process" }));
canvas.addShape(factory.createShape({ id: "review", x: 150, y: 160, width: 100, height: 80 }));

const exhibits = {
  sound() {},
  laned() {
    bus.on(
      "commandStack.elements.move.canExecute",
      ({ context }) => !context.target || context.target.type === "lane",
    );
  },
  loaded() {
    const veil = Object.assign(document.createElement("div"), { className: "import-veil" });
    veil.style.cssText = "position: absolute; inset: 0; background: #fff; transition: opacity 0.1s";
    root.append(veil);
    requestAnimationFrame(() => (veil.style.opacity = 0));
  },
};
chosen(exhibits, () => box('[data-element-id="review"] .djs-visual').left)();
