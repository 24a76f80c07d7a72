import { Draggable } from "@neodrag/vanilla";
import { box, chosen, root } from "../stage.js";

root.innerHTML = '<div class="column"><div id="it" class="card"><div class="text">Note</div></div></div>';
const exhibits = {
  sound: {},
  stepped: { grid: [40, 40] },
  fenced: { bounds: "parent" },
  upright: { axis: "y" },
  off: { disabled: true },
  exempt: { cancel: ".text" },
};
new Draggable(
  document.getElementById("it"),
  chosen(exhibits, () => box("#it").left),
);
