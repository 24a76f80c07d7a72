import Splide from "@splidejs/splide";
import "@splidejs/splide/css/core";
import { box, chosen, root } from "../stage.js";

const slide = '<li class="splide__slide"></li>';
root.innerHTML = `<div class="splide" style="width: 400px"><div class="splide__track">
  <ul class="splide__list">${slide.repeat(2)}</ul></div></div>`;
const exhibits = {
  sound: {},
  off: { drag: false },
  exempt: { noDrag: "li" },
};
new Splide(".splide", {
  height: 300,
  arrows: false,
  pagination: false,
  ...chosen(exhibits, () => box(".splide__slide").left),
}).mount();
