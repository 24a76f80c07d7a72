import { SlickGrid } from "slickgrid";
import "slickgrid/dist/styles/css/slick-alpine-theme.css";
import { box, chosen, root } from "../stage.js";

const ROWS = [
  { name: "report.pdf", size: "2 MB", owner: "Ada" },
  { name: "notes.txt", size: "4 kB", owner: "Lin" },
];
const layouts = {};

function results(first = {}) {
  const columns = [
    { id: "name", field: "name", name: "Name", width: 200, ...first },
    { id: "size", field: "size", name: "Size", width: 120 },
    { id: "owner", field: "owner", name: "Owner", width: 120 },
  ];
  return new SlickGrid(root, ROWS, columns, { enableColumnReorder: false });
}

function remember(_event, { grid }) {
  layouts.results.widths = grid.getColumns().map((column) => column.width);
}

const exhibits = {
  sound: () => results(),
  wide: () => results({ maxWidth: 255 }),
  throws: () => results().onColumnsResized.subscribe(remember),
};
chosen(exhibits, () => box(".slick-header-column").width)();
