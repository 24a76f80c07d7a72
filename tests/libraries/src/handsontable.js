import Handsontable from "handsontable";
import "handsontable/dist/handsontable.css";
import { box, chosen, root } from "../stage.js";

const data = [
  ["Rent", 1200, "March"],
  ["Power", 84, "March"],
  ["Water", 31, "April"],
];

function sheet(settings) {
  const base = { data, colHeaders: ["Item", "Cost", "Month"], colWidths: 200, manualColumnResize: true };
  return new Handsontable(root.appendChild(document.createElement("div")), { ...base, ...settings });
}

const preferences = JSON.parse("{}");
function remember(column, width) {
  preferences.columnWidths[column] = width;
}

const exhibits = {
  sound: () => sheet(),
  printable: () => sheet({ modifyColWidth: (width) => Math.min(width, 260) }),
  personal: () => sheet({ afterColumnResize: remember }),
};
chosen(exhibits, () => box(".ht_master td").width)();
