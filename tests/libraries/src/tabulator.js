import { TabulatorFull } from "tabulator-tables";
import "tabulator-tables/dist/css/tabulator.css";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  wide: { maxWidth: 260 },
  narrow: { minWidth: 150 },
};
const name = {
  title: "Name",
  field: "name",
  width: 200,
  ...chosen(exhibits, () => box(".tabulator-col").width),
};
new TabulatorFull(root, { data: [{ name: "a.txt" }], columns: [name, { title: "Date", width: 100 }] });
