import DataGrid from "react-data-grid";
import "react-data-grid/lib/styles.css";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: { resizable: true },
  wide: { resizable: true, maxWidth: 270 },
};
const name = chosen(exhibits, () => box('[role="columnheader"]').right);
const columns = [
  { key: "name", name: "Name", width: 200, ...name },
  { key: "size", name: "Size", width: 200 },
];
createRoot(root).render(<DataGrid columns={columns} rows={[{ name: "notes.md", size: 12 }]} />);
