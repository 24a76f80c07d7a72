import "@shoelace-style/shoelace/dist/components/split-panel/split-panel.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: "<sl-split-panel>",
  off: "<sl-split-panel disabled>",
  wide: '<sl-split-panel style="--max: 520px">',
};
const panes = '<div id="files" slot="start" style="height: 400px"></div><div slot="end"></div>';
root.innerHTML = `${chosen(exhibits, () => box("#files").width)}${panes}</sl-split-panel>`;
