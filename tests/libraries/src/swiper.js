import Swiper from "swiper";
import "swiper/css";
import { box, chosen, root } from "../stage.js";

const slide = (id) => `<div id="${id}" class="swiper-slide" style="height: 300px">${id}</div>`;
root.innerHTML = `<div class="swiper" style="width: 400px; margin: 0">
  <div class="swiper-wrapper">${["plan", "build", "ship"].map(slide).join("")}</div></div>`;
const exhibits = {
  sound: {},
  off: { allowTouchMove: false },
  mouseless: { simulateTouch: false },
};
new Swiper(
  ".swiper",
  chosen(exhibits, () => box("#plan").left),
);
