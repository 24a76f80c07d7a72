import { useState } from "react";
import { createRoot } from "react-dom/client";
import { ReactSortable } from "react-sortablejs";
import { chosen, root, texts } from "../stage.js";

function Lane({ id, names, ...props }) {
  const [cards, setCards] = useState(names.map((name) => ({ id: name })));
  return (
    <ReactSortable id={id} className="column" group="tasks" list={cards} setList={setCards} {...props}>
      {cards.map((card) => (
        <div key={card.id} id={card.id} className="card">
          {card.id}
        </div>
      ))}
    </ReactSortable>
  );
}

function Board({ todo, done }) {
  return (
    <>
      <Lane id="todo" names={["plan", "build"]} {...todo} />
      <Lane id="done" names={["ship"]} {...done} />
    </>
  );
}

const exhibits = {
  sound: <Board />,
  gripless: <Board todo={{ handle: ".grip" }} />,
  apart: <Board done={{ group: "task" }} />,
};
createRoot(root).render(chosen(exhibits, () => texts("#done .card").split(",").sort().join()));
