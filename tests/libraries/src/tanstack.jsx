import { getCoreRowModel, useReactTable } from "@tanstack/react-table";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const ROWS = [];
function Files({ columns, mode = "onChange", ...rest }) {
  const table = useReactTable({
    data: ROWS,
    columns,
    columnResizeMode: mode,
    getCoreRowModel: getCoreRowModel(),
    ...rest,
  });
  return (
    <div style={{ display: "flex", height: 40 }}>
      {table.getFlatHeaders().map((header) => (
        <div
          key={header.id}
          id={header.id}
          style={{ display: "flex", justifyContent: "end", width: header.getSize() }}
        >
          <hr className="bar" style={{ width: 6, margin: 0 }} onMouseDown={header.getResizeHandler()} />
        </div>
      ))}
    </div>
  );
}

const NAME = [{ id: "name" }];
function SavedFiles({ columnSizing }) {
  const table = useReactTable({
    data: ROWS,
    columns: NAME,
    columnResizeMode: "onChange",
    state: { columnSizing },
  });
  const [header] = table.getFlatHeaders();
  return (
    <div id="name" style={{ width: header.getSize() }}>
      <hr className="bar" style={{ width: 6, height: 40 }} onMouseDown={header.getResizeHandler()} />
    </div>
  );
}

const exhibits = {
  sound: <Files columns={[{ id: "name", size: 200 }, { id: "date" }]} mode="onEnd" />,
  max: <Files columns={[{ id: "name", size: 200, maxSize: 260 }, { id: "date" }]} />,
  off: <Files columns={[{ id: "name", size: 200, enableResizing: false }, { id: "date" }]} />,
  mirrored: <Files columns={[{ id: "name", size: 300 }, { id: "date" }]} columnResizeDirection="rtl" />,
  saved: <SavedFiles columnSizing={{ name: 200 }} />,
};
createRoot(root).render(chosen(exhibits, () => box("#name").width));
