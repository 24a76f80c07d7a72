import { useState } from "react";
import { DragDropContext, Draggable, Droppable } from "react-beautiful-dnd";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

function Card({ id, index }) {
  return (
    <Draggable draggableId={id} index={index}>
      {({ innerRef, draggableProps, dragHandleProps }) => (
        <div ref={innerRef} id={id} className="card" {...draggableProps} {...dragHandleProps}>
          {id}
        </div>
      )}
    </Draggable>
  );
}

function Lane({ id, cards, ...props }) {
  return (
    <Droppable droppableId={id} {...props}>
      {({ innerRef, droppableProps, placeholder }) => (
        <div ref={innerRef} id={id} className="column" {...droppableProps}>
          {cards.map((card, index) => (
            <Card key={card} id={card} index={index} />
          ))}
          {placeholder}
        </div>
      )}
    </Droppable>
  );
}

function moved(lanes, { draggableId, source, destination }) {
  if (!destination) return lanes;
  const next = structuredClone(lanes);
  next[source.droppableId].splice(source.index, 1);
  next[destination.droppableId].splice(destination.index, 0, draggableId);
  return next;
}

function Board({ lanes, done, ...props }) {
  return (
    <DragDropContext {...props}>
      <Lane id="todo" cards={lanes.todo} />
      <Lane id="done" cards={lanes.done} {...done} />
    </DragDropContext>
  );
}

const LANES = { todo: ["plan", "build"], done: ["ship"] };

function Sprint(props) {
  const [lanes, setLanes] = useState(LANES);
  return <Board lanes={lanes} onDragEnd={(drop) => setLanes(moved(lanes, drop))} {...props} />;
}

function Forgetful() {
  const [lanes] = useState(LANES);
  return <Board lanes={lanes} onDragEnd={(drop) => moved(lanes, drop)} />;
}

const exhibits = {
  sound: <Sprint />,
  full: <Sprint done={{ isDropDisabled: LANES.done.length > 0 }} />,
  unsaved: <Forgetful />,
};
createRoot(root).render(chosen(exhibits, () => texts("#done .card").split(",").sort().join()));
