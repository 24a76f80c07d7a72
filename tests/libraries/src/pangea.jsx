import { DragDropContext, Draggable, Droppable } from "@hello-pangea/dnd";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

function Card({ id, index, frozen }) {
  return (
    <Draggable draggableId={id} index={index} isDragDisabled={frozen}>
      {(given) => (
        <div
          ref={given.innerRef}
          id={id}
          className="card"
          {...given.draggableProps}
          {...given.dragHandleProps}
        >
          {id}
        </div>
      )}
    </Draggable>
  );
}

function Board({ full, frozen, save = (next) => next }) {
  const [lists, setLists] = useState({ todo: ["plan", "build"], done: ["ship"] });
  function move({ draggableId, destination }) {
    if (destination?.droppableId === "done")
      setLists(save({ todo: ["build"], done: [draggableId, "ship"] }) ?? lists);
  }
  return (
    <DragDropContext onDragEnd={move}>
      {Object.entries(lists).map(([name, cards]) => (
        <Droppable key={name} droppableId={name} isDropDisabled={name === full}>
          {(given) => (
            <div ref={given.innerRef} id={name} className="column" {...given.droppableProps}>
              {cards.map((id, index) => (
                <Card key={id} id={id} index={index} frozen={frozen} />
              ))}
              {given.placeholder}
            </div>
          )}
        </Droppable>
      ))}
    </DragDropContext>
  );
}

const exhibits = {
  sound: <Board />,
  full: <Board full="done" />,
  frozen: <Board frozen />,
  unsaved: <Board save={() => null} />,
  throws: <Board save={(next) => next.archive.length} />,
};
createRoot(root).render(chosen(exhibits, () => texts("#done .card")));
