import { HotkeysProvider } from "@blueprintjs/core";
import "@blueprintjs/core/lib/css/blueprint.css";
import { Cell, Column, Table2 } from "@blueprintjs/table";
import "@blueprintjs/table/lib/css/table.css";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const cell = (row, column) => <Cell>{(row + 1) * (column + 2)}</Cell>;
const COLUMNS = ["Orders", "Returns"].map((name) => <Column key={name} name={name} cellRenderer={cell} />);

function Report() {
  return <Table2 numRows={5}>{COLUMNS}</Table2>;
}

function Compact() {
  return (
    <Table2 numRows={5} maxColumnWidth={215}>
      {COLUMNS}
    </Table2>
  );
}

function Announced() {
  return (
    <>
      <Report />
      <div id="toasts" style={{ position: "fixed", top: 0, left: 0, right: 0, height: 80, zIndex: 40 }} />
    </>
  );
}

const Sheet = chosen(
  { sound: Report, wide: Compact, veiled: Announced },
  () => box(".bp5-table-column-headers .bp5-table-header").width,
);
createRoot(root).render(
  <HotkeysProvider>
    <Sheet />
  </HotkeysProvider>,
);
