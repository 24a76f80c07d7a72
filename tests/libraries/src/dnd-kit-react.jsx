import { DragDropProvider, useDraggable, useDroppable } from "@dnd-kit/react";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

function Card({ id, options }) {
  const { ref } = useDraggable({ id, type: "task", ...options });
  return (
    <div ref={ref} id={id} className="card">
      {id}
    </div>
  );
}

function Lane({ id, options, children }) {
  const { ref } = useDroppable({ id, ...options });
  return (
    <div ref={ref} id={id} className="column">
      {children}
    </div>
  );
}

function Board({ card, lane }) {
  const [places, setPlaces] = useState({ plan: "todo", build: "todo", ship: "done" });
  const move = ({ operation: { source, target } }) =>
    target && setPlaces({ ...places, [source.id]: target.id });
  return (
    <DragDropProvider onDragEnd={move}>
      {["todo", "done"].map((name) => (
        <Lane key={name} id={name} options={lane}>
          {Object.keys(places).map((id) => places[id] === name && <Card key={id} id={id} options={card} />)}
        </Lane>
      ))}
    </DragDropProvider>
  );
}

const user = { role: "Editor" };
const exhibits = {
  sound: <Board />,
  picky: <Board lane={{ accept: ["bug", "story"] }} />,
  viewer: <Board card={{ disabled: user.role !== "editor" }} />,
};
createRoot(root).render(chosen(exhibits, () => texts("#done .card")));
