import "@spectrum-web-components/split-view/sp-split-view.js";
import { box, chosen, root } from "../stage.js";

const PANES = '<div id="layers">Layers</div><div id="artboard">Artboard</div>';
const exhibits = {
  sound: `<sp-split-view resizable primary-size="250px">${PANES}</sp-split-view>`,
  narrow: `<sp-split-view resizable primary-size="250px" secondary-min="580">${PANES}</sp-split-view>`,
  off: `<sp-split-view primary-size="250px" label="Layers">${PANES}</sp-split-view>`,
};
root.innerHTML = chosen(exhibits, () => box("#layers").width);
root.firstChild.style.cssText = `
  height: 300px;
  --mod-splitview-handle-width: 6px;
  --mod-splitview-handle-background-color: #888;`;
