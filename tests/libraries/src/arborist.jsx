import { Tree } from "react-arborist";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

const FILES = [
  { id: "plan", name: "Plan" },
  { id: "build", name: "Build" },
  { id: "done", name: "Done", children: [] },
];
const Row = ({ node, style, dragHandle }) => (
  <div id={node.id} className="row" style={style} ref={dragHandle}>
    {node.data.name}
  </div>
);
const exhibits = {
  sound: () => <Tree initialData={FILES}>{Row}</Tree>,
  controlled: () => <Tree data={FILES}>{Row}</Tree>,
  closed: () => (
    <Tree initialData={FILES} disableDrop={({ parentNode }) => !parentNode.data.writable}>
      {Row}
    </Tree>
  ),
};
const Explorer = chosen(exhibits, () => texts(".row"));
createRoot(root).render(<Explorer />);
