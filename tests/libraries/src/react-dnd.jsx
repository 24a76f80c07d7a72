import { useState } from "react";
import { DndProvider, useDrag, useDrop } from "react-dnd";
import { HTML5Backend } from "react-dnd-html5-backend";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

function Card({ spec }) {
  const [, drag] = useDrag({ type: "card", item: { owner: "ann" }, ...spec });
  return (
    <div ref={drag} id="plan" className="card">
      Plan
    </div>
  );
}

function Column({ id, spec, take, children }) {
  const [, drop] = useDrop({ accept: "card", drop: () => take(id), ...spec });
  return (
    <div ref={drop} id={id} className="column">
      {children}
    </div>
  );
}

function Board({ source, target }) {
  const [place, setPlace] = useState("todo");
  return ["todo", "done"].map((id) => (
    <Column key={id} id={id} spec={target} take={setPlace}>
      {place === id && <Card spec={source} />}
    </Column>
  ));
}

const exhibits = {
  sound: <Board />,
  accept: <Board target={{ accept: "task" }} />,
  refused: <Board target={{ canDrop: (item) => item.owner === "bob" }} />,
  held: <Board source={{ canDrag: () => false }} />,
};
createRoot(root).render(
  <DndProvider backend={HTML5Backend}>{chosen(exhibits, () => texts("#done .card"))}</DndProvider>,
);
