import { useState } from "react";
import { createRoot } from "react-dom/client";
import { arrayMove, List } from "react-movable";
import { chosen, root, texts } from "../stage.js";

function Queue(given) {
  const [items, setItems] = useState(["plan", "build", "ship"]);
  return (
    <List
      values={items}
      onChange={({ oldIndex, newIndex }) => setItems(arrayMove(items, oldIndex, newIndex))}
      renderList={({ children, props }) => (
        <div {...props} className="column">
          {children}
        </div>
      )}
      renderItem={({ value, props: { key, ...props } }) => (
        <div key={key} {...props} id={value} className="card">
          {value}
        </div>
      )}
      {...given}
    />
  );
}

const exhibits = {
  sound: <Queue />,
  off: <Queue disabled />,
  unsaved: <Queue onChange={(move) => console.info(move)} />,
};
createRoot(root).render(chosen(exhibits, () => texts(".column .card").startsWith("plan").toString()));
