import Flicking from "@egjs/flicking";
import "@egjs/flicking/dist/flicking.css";
import { chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  touch: { inputType: ["touch"] },
  stiff: { threshold: 400 },
};
const slide = (name) => `<div style="width: 500px; height: 250px; background: #eef">${name}</div>`;
root.innerHTML = `
  <div id="it" class="flicking-viewport" style="width: 500px; margin: 40px">
    <div class="flicking-camera">${["Coast", "Forest", "Desert"].map(slide).join("")}</div>
  </div>`;
const options = chosen(exhibits, () => (gallery.animating ? `${Date.now()}` : `slide ${gallery.index}`));
const gallery = new Flicking("#it", { align: "prev", ...options });
