import { createApp } from "vue/dist/vue.esm-bundler.js";
import VxeTable from "vxe-table";
import "vxe-table/lib/style.css";
import { box, chosen, root } from "../stage.js";

const rows = [
  { process: "renderer", memory: "212 MB", state: "busy" },
  { process: "gpu", memory: "96 MB", state: "idle" },
];
const table = (attributes = "") => `
  <vxe-table border :data="rows" :column-config="{ resizable: true }" ${attributes}>
    <vxe-column field="process" title="Process" width="260" />
    <vxe-column field="memory" title="Memory" width="200" />
    <vxe-column field="state" title="State" />
  </vxe-table>`;
const style = (css) => document.head.insertAdjacentHTML("beforeend", `<style>${css}</style>`);

const exhibits = {
  sound: () => table(),
  legible: () => table(`:resizable-config="{ minWidth: 200 }"`),
  unsorted() {
    style(".vxe-header--column { pointer-events: none }");
    return table();
  },
};
const template = chosen(exhibits, () => box(".vxe-header--column").width)();
createApp({ template, data: () => ({ rows }) })
  .use(VxeTable)
  .mount(root);
