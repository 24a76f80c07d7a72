import { useState } from "react";
import { createRoot } from "react-dom/client";
import { SortableContainer, SortableElement } from "react-sortable-hoc";
import { chosen, root, texts } from "../stage.js";

const Card = SortableElement(({ name }) => (
  <div id={name} className="card">
    {name}
  </div>
));
const List = SortableContainer(({ children }) => <div className="column">{children}</div>);

function Tasks(rest) {
  const [names, setNames] = useState(["plan", "build", "ship"]);
  function move({ oldIndex, newIndex }) {
    setNames(names.toSpliced(oldIndex, 1).toSpliced(newIndex, 0, names[oldIndex]));
  }
  return (
    <List onSortEnd={move} {...rest}>
      {names.map((name, index) => (
        <Card key={name} name={name} index={index} />
      ))}
    </List>
  );
}

const exhibits = {
  sound: () => <Tasks />,
  vetoed: () => <Tasks shouldCancelStart={(event) => event.target.tagName !== "LI"} />,
  gripless: () => <Tasks useDragHandle />,
};
const Board = chosen(exhibits, () => texts("#root .card") || undefined);
createRoot(root).render(<Board />);
