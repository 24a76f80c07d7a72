import KeenSlider from "keen-slider";
import "keen-slider/keen-slider.min.css";
import { box, chosen, root } from "../stage.js";

const slide = (id) => `<div id="${id}" class="keen-slider__slide" style="height: 300px"></div>`;
root.innerHTML = `<div class="keen-slider" style="width: 400px">${["plan", "ship"].map(slide).join("")}</div>`;
const exhibits = {
  sound: {},
  off: { drag: false },
  backwards: { dragSpeed: -1 },
};
const options = chosen(exhibits, () => box("#plan").left);
new KeenSlider(".keen-slider", options);
