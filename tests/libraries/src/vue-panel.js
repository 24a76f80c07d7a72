import { createApp, h } from "vue";
import VueDraggableResizable from "vue-draggable-resizable";
import "vue-draggable-resizable/style.css";
import { box, chosen, root } from "../stage.js";

const PLACE = { x: 100, y: 100, w: 200, h: 160 };
const content = () => [h("div", { class: "card title-bar" }, "Layers"), h("p", "Background")];

const Palette = {
  name: "Palette",
  render: () => h(VueDraggableResizable, { ...PLACE, parent: true, dragHandle: ".title-bar" }, content),
};

const Inspector = {
  name: "Inspector",
  render: () => h(VueDraggableResizable, { ...PLACE, dragHandle: ".titlebar" }, content),
};

const Board = {
  name: "Board",
  render() {
    const zoomedOut = { height: "100%", transform: "scale(0.6)", transformOrigin: "0 0" };
    return h("div", { style: zoomedOut }, h(VueDraggableResizable, PLACE, content));
  },
};

const Toolbox = {
  name: "Toolbox",
  setup() {
    const staysInMargin = (x) => x <= 175;
    return () => h(VueDraggableResizable, { ...PLACE, onDrag: staysInMargin }, content);
  },
};

const exhibits = { sound: Palette, typo: Inspector, zoomed: Board, vetoed: Toolbox };
createApp(chosen(exhibits, () => box(".vdr").left)).mount(root);
