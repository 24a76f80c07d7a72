import carousel from "embla-carousel";
import { box, chosen, root } from "../stage.js";

const slide = (id) => `<div id="${id}" style="flex: 0 0 400px; height: 300px"></div>`;
root.innerHTML = `<div id="view" style="width: 400px; overflow: hidden">
  <div style="display: flex">${["plan", "ship"].map(slide).join("")}</div></div>`;
const exhibits = {
  sound: {},
  off: { watchDrag: false },
  vetoed: { watchDrag: (_api, event) => event.shiftKey },
};
const options = chosen(exhibits, () => box("#plan").left);
carousel(document.querySelector("#view"), options);
