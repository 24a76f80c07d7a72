import { useState } from "react";
import { createRoot } from "react-dom/client";
import SortableList, { SortableItem } from "react-easy-sort";
import { chosen, root, texts } from "../stage.js";

const moved = (ids, from, to) => ids.toSpliced(from, 1).toSpliced(to, 0, ids[from]);
const exhibits = {
  sound: {},
  off: { allowDrag: false },
  mutated: { onSortEnd: (from, to) => START.splice(to, 0, ...START.splice(from, 1)) },
};
const START = ["plan", "build", "ship"];
const more = chosen(exhibits, () => texts("#root .card") || undefined);

function Steps() {
  const [ids, setIds] = useState(START);
  return (
    <SortableList onSortEnd={(from, to) => setIds(moved(ids, from, to))} {...more}>
      {ids.map((id) => (
        <SortableItem key={id}>
          <div id={id} className="card" style={{ userSelect: "none" }}>
            {id}
          </div>
        </SortableItem>
      ))}
    </SortableList>
  );
}
createRoot(root).render(<Steps />);
