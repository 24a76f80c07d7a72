import { Pane } from "tweakpane";
import { box, chosen, root } from "../stage.js";

const scene = { exposure: 10 };
const RANGE = { min: 0, max: 100 };

function panel() {
  root.style.width = "700px";
  const pane = new Pane({ container: root });
  pane.element.style.setProperty("--bld-vw", "500px");
  return pane.addBinding(scene, "exposure", RANGE);
}

const exhibits = {
  sound: () => panel(),
  camera() {
    const exposure = panel();
    exposure.on("change", ({ value }) => {
      scene.exposure = Math.min(value, 25);
      exposure.refresh();
    });
  },
  docked() {
    panel();
    const view = `<iframe id="viewport" srcdoc="<p>Scene</p>" width="700" height="400"></iframe>`;
    root.insertAdjacentHTML("beforeend", view);
  },
};
chosen(exhibits, () => box(".tp-sldv_k").width)();
