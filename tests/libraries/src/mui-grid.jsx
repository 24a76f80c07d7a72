import { DataGrid } from "@mui/x-data-grid";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const ROWS = [
  { id: 1, customer: "Ada", total: 40 },
  { id: 2, customer: "Grace", total: 75 },
];

function Orders({ customer, ...props }) {
  const columns = [{ field: "customer", width: 220, ...customer }, { field: "total" }];
  return <DataGrid rows={ROWS} columns={columns} {...props} />;
}

const exhibits = {
  sound: <Orders />,
  wide: <Orders customer={{ maxWidth: 275 }} />,
  shrunk: (
    <div style={{ height: 400, transform: "scale(0.6)", transformOrigin: "0 0" }}>
      <Orders />
    </div>
  ),
};
createRoot(root).render(chosen(exhibits, () => box('[role="columnheader"][data-field="customer"]').right));
