import { ElTable, ElTableColumn } from "element-plus";
import "element-plus/dist/index.css";
import { createApp, h } from "vue";
import { box, chosen, root } from "../stage.js";

const DOWNLOADS = [
  { name: "report.pdf", size: "2 MB" },
  { name: "photo.png", size: "5 MB" },
];

function table(nameColumn) {
  return h(ElTable, { data: DOWNLOADS, border: true }, () => [
    nameColumn,
    h(ElTableColumn, { prop: "size", label: "Size" }),
  ]);
}

const Downloads = {
  name: "Downloads",
  render: () => table(h(ElTableColumn, { prop: "name", label: "Name", width: 200 })),
};

const History = {
  name: "History",
  render: () => table(h(ElTableColumn, { prop: "name", label: "Name", width: 200, resizable: false })),
};

const Library = {
  name: "Library",
  setup() {
    function limitWidth(width, _, column) {
      column.width = Math.min(width, 270);
      column.realWidth = column.width;
    }
    return () =>
      h(ElTable, { data: DOWNLOADS, border: true, onHeaderDragend: limitWidth }, () => [
        h(ElTableColumn, { prop: "name", label: "Name", width: 200 }),
        h(ElTableColumn, { prop: "size", label: "Size" }),
      ]);
  },
};

const exhibits = { sound: Downloads, off: History, capped: Library };
createApp(chosen(exhibits, () => box("th").width)).mount(root);
