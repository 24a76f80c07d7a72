import { getBackendOptions, MultiBackend, Tree } from "@minoru/react-dnd-treeview";
import { useState } from "react";
import { DndProvider } from "react-dnd";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

const FILES = [
  { id: 1, parent: 0, text: "inbox", droppable: true },
  { id: 2, parent: 1, text: "memo" },
  { id: 3, parent: 1, text: "quote" },
  { id: 4, parent: 0, text: "trips", droppable: true },
  { id: 5, parent: 4, text: "lisbon" },
];

function Row({ text }) {
  return (
    <div id={text} className="card">
      {text}
    </div>
  );
}

function Explorer(props) {
  const [files, setFiles] = useState(FILES);
  return (
    <DndProvider backend={MultiBackend} options={getBackendOptions()}>
      <Tree tree={files} rootId={0} initialOpen render={Row} onDrop={setFiles} {...props} />
    </DndProvider>
  );
}

const exhibits = {
  sound: <Explorer />,
  guarded: <Explorer canDrop={(_tree, { dropTarget }) => dropTarget?.data?.kind === "folder"} />,
  logged: <Explorer onDrop={(tree) => console.debug("Moved", tree)} />,
};
createRoot(root).render(chosen(exhibits, () => texts(".card")));
