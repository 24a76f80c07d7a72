import Split from "split-grid";
import { box, chosen, root } from "../stage.js";

root.style = "display: grid; grid-template-columns: 1fr 8px 2fr";
root.innerHTML = '<div id="files"></div><div class="bar"></div><div id="editor"></div>';
const exhibits = {
  sound: {},
  narrow: { columnMinSizes: { 2: 520 } },
};
Split({
  columnGutters: [{ track: 1, element: root.children[1] }],
  ...chosen(exhibits, () => box("#files").width),
});
