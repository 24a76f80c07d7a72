import GUI from "lil-gui";
import { box, chosen, root } from "../stage.js";

const scene = { exposure: 20 };
const gui = new GUI({ container: root, width: 800, title: "Light" });
const slider = gui.add(scene, "exposure", 0, 100, 1);
slider.$slider.id = "it";
slider.$fill.id = "level";

const exhibits = {
  sound() {},
  early() {
    const lights = new Map();
    slider.onChange((value) => {
      lights.get("sun").intensity = value / 100;
    });
  },
  baking() {
    const bake = { running: "false" };
    slider.disable(Boolean(bake.running));
  },
};
chosen(exhibits, () => box("#level").right)();
