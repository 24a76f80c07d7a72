import { Dialog, Table } from "tdesign-vue-next";
import "tdesign-vue-next/es/style/index.css";
import { createApp } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const ROWS = [
  { id: 1, item: "Lamp", shelf: "A4", count: 12 },
  { id: 2, item: "Desk", shelf: "C1", count: 3 },
];
const columns = (item) => [
  { colKey: "item", title: "Item", width: 250, ...item },
  { colKey: "shelf", title: "Shelf", width: 400 },
  { colKey: "count", title: "Count", width: 250 },
];
const table = (list) => `<TTable row-key="id" :data="ROWS" :columns="${list}" resizable bordered />`;
const keepSelection = (event) => event.stopPropagation();

const exhibits = {
  sound: table("columns()"),
  bounded: table("columns({ resize: { minWidth: 80, maxWidth: 310 } })"),
  titled: `<TDialog visible draggable mode="modeless">
    <template #header><b id="it" style="flex: 1" @mousedown="keepSelection">Restock</b></template>
    How many?
  </TDialog>`,
};
createApp({
  name: "Stock",
  components: { TDialog: Dialog, TTable: Table },
  setup: () => ({ ROWS, columns, keepSelection }),
  template: chosen(exhibits, () => box("th, .t-dialog").right),
}).mount(root);
