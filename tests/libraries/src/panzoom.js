import Panzoom from "@panzoom/panzoom";
import { box, chosen, root } from "../stage.js";

root.innerHTML = '<div id="it" class="column">Picture</div>';
const exhibits = {
  sound: {},
  off: { disablePan: true },
  upright: { disableXAxis: true },
};
Panzoom(
  root.firstChild,
  chosen(exhibits, () => box("#it").left),
);
