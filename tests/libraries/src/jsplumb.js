import { newInstance } from "@jsplumb/browser-ui";
import "@jsplumb/browser-ui/css/jsplumbtoolkit.css";
import { chosen, root } from "../stage.js";

root.innerHTML = `
  <div id="fetch" class="card" style="position: absolute; left: 60px; top: 100px">Fetch</div>
  <div id="parse" class="card" style="position: absolute; left: 480px; top: 200px">Parse</div>`;
const flow = newInstance({ container: root });
const DOT = { type: "Dot", options: { radius: 10 } };

function wire(output, input) {
  const [first, second] = root.children;
  flow.addEndpoint(first, { endpoint: DOT, anchor: "Right", source: true, cssClass: "out", ...output });
  flow.addEndpoint(second, { endpoint: DOT, anchor: "Left", target: true, cssClass: "in", ...input });
}

const exhibits = {
  sound: () => wire(),
  typed() {
    const output = { scope: "json" };
    wire(output, { scope: "text" });
  },
  checked() {
    wire();
    flow.bind("beforeDrop", ({ sourceId, targetId }) => {
      if (sourceId === targetId) return false;
    });
  },
};
chosen(exhibits, () => `${flow.select().length} wired`)();
