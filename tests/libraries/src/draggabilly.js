import Draggabilly from "draggabilly";
import { box, chosen, root } from "../stage.js";

root.innerHTML = `<div id="tray" style="width: 290px; height: 200px"><div id="it" class="card">Note</div></div>`;
const exhibits = {
  sound: () => new Draggabilly("#it", { grid: [20, 20] }),
  fenced: () => new Draggabilly("#it", { containment: "#tray" }),
  off: () => new Draggabilly("#it").disable(),
};
chosen(exhibits, () => box("#it").left)();
