import { createDraggable } from "animejs";
import { box, chosen, root } from "../stage.js";

root.innerHTML = '<div id="tray" style="width: 280px; height: 200px"><div id="it" class="card"></div></div>';
const exhibits = {
  sound: {},
  fenced: { container: "#tray", containerFriction: 1 },
  upright: { x: false },
};
createDraggable("#it", { velocityMultiplier: 0, ...chosen(exhibits, () => box("#it").left) });
