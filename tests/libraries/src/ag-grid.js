import { createGrid } from "ag-grid-community";
import "ag-grid-community/styles/ag-grid.css";
import "ag-grid-community/styles/ag-theme-quartz.css";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  wide: { maxWidth: 270 },
  pinned: { suppressMovable: true },
};
const name = chosen(exhibits, () => box('.ag-header-cell[col-id="name"]').right);
root.className = "ag-theme-quartz";
createGrid(root, {
  rowData: [{ name: "a.txt", date: "today" }],
  columnDefs: [{ field: "name", width: 200, ...name }, { field: "date" }],
});
