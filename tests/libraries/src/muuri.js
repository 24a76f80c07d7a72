import Muuri from "muuri";
import { box, chosen, root } from "../stage.js";

const tile = (id) => `<div id="${id}" style="position: absolute"><div class="card">${id}</div></div>`;
root.innerHTML = `<div style="position: relative">${["plan", "build", "ship"].map(tile).join("")}</div>`;
const grid = (options) => new Muuri(root.firstChild, options);
const exhibits = {
  sound: () => grid({ dragEnabled: true }),
  unsorted: () => grid({ dragEnabled: true, dragSort: false }),
  vetoed: () => grid({ dragEnabled: true, dragStartPredicate: () => false }),
  upright: () => grid({ dragEnabled: true, dragAxis: "y" }),
};
chosen(exhibits, () => box("#plan").left)();
