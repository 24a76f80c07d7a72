import { NDataTable, NSplit } from "naive-ui";
import { createApp } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: '<n-split style="height: 300px" :default-size="0.3" />',
  wide: '<n-split style="height: 300px" :default-size="0.3" :max="0.38" />',
  controlled: '<n-split style="height: 300px" :size="0.3" />',
  table: '<n-data-table :columns="columns" />',
};
const HANDLE = ".n-split__resize-trigger-wrapper, .n-data-table-resize-button";
const columns = [
  { key: "name", title: "Name", width: 220, resizable: true },
  { key: "size", title: "Size" },
];
createApp({ name: "Window", data: () => ({ columns }), template: chosen(exhibits, () => box(HANDLE).left) })
  .component("n-split", NSplit)
  .component("n-data-table", NDataTable)
  .mount(root);
