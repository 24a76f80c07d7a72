import Cropper from "cropperjs";
import "cropperjs/dist/cropper.css";
import { box, chosen, root } from "../stage.js";

const photo = Object.assign(document.createElement("canvas"), { width: 800, height: 400 }).toDataURL();
root.innerHTML = `<div style="width: 800px; height: 400px"><img src="${photo}" alt=""></div>`;
const exhibits = {
  sound: {},
  still: { cropBoxMovable: false, movable: false },
  small: { minCropBoxWidth: 170 },
  vetoed: { cropstart: (event) => event.detail.action === "all" && event.preventDefault() },
};
new Cropper(root.querySelector("img"), {
  autoCropArea: 0.3,
  guides: false,
  background: false,
  ...chosen(exhibits, () => box(".cropper-crop-box").right),
});
