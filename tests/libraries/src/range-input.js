import rangeSlider from "range-slider-input";
import "range-slider-input/dist/style.css";
import { box, chosen, root } from "../stage.js";

root.innerHTML = '<div id="price" style="width: 400px; margin: 40px"></div>';
const exhibits = {
  sound: {},
  off: { thumbsDisabled: [true, false] },
  throws: { onThumbDragEnd: () => window.cart.save() },
};
const options = chosen(exhibits, () => box("[data-lower]").left);
rangeSlider(document.querySelector("#price"), { value: [10, 90], ...options });
