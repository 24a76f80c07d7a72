import { create } from "nouislider";
import "nouislider/dist/nouislider.css";
import { box, chosen, root } from "../stage.js";

root.innerHTML = `<div id="price" style="width: 400px; margin: 40px"></div>`;
const slider = (more) => create(root.firstChild, { start: 20, range: { min: 0, max: 100 }, ...more });
const exhibits = {
  sound: () => slider({ step: 5 }),
  padded: () => slider({ padding: [0, 60] }),
  apart: () => slider({ start: [20, 60], margin: 25 }),
  throws: () => slider().on("change", (values) => values[1].trim()),
};
chosen(exhibits, () => box(".noUi-handle").left)();
