import gsap from "gsap";
import { Draggable } from "gsap/Draggable";
import { box, chosen, root } from "../stage.js";

gsap.registerPlugin(Draggable);
root.innerHTML = '<div id="it" class="card">Note</div>';
const exhibits = {
  sound: {},
  fenced: { bounds: { minX: 0, maxX: 85 } },
  upright: { type: "y" },
  heavy: { dragResistance: 0.5 },
};
Draggable.create(
  "#it",
  chosen(exhibits, () => box("#it").left),
);
