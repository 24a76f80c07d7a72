import { StaticTreeDataProvider, Tree, UncontrolledTreeEnvironment } from "react-complex-tree";
import "react-complex-tree/lib/style-modern.css";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

const files = new StaticTreeDataProvider({
  root: { index: "root", isFolder: true, children: ["plan", "build", "done", "ship"], data: {} },
  plan: { index: "plan", data: { name: "Plan", kind: "note" } },
  build: { index: "build", data: { name: "Build", kind: "note" } },
  ship: { index: "ship", data: { name: "Ship", kind: "note" } },
  done: { index: "done", isFolder: true, children: [], data: { name: "Done", kind: "folder" } },
});
const SHARED = {
  dataProvider: files,
  getItemTitle: (item) => item.data.name,
  viewState: { notes: { expandedItems: ["done"] } },
  canDragAndDrop: true,
  canDropOnFolder: true,
  canReorderItems: true,
};
const tree = <Tree treeId="notes" rootItem="root" treeLabel="Notes" />;
const exhibits = {
  sound: () => <UncontrolledTreeEnvironment {...SHARED}>{tree}</UncontrolledTreeEnvironment>,
  refused: () => (
    <UncontrolledTreeEnvironment {...SHARED} canDropAt={(_items, target) => target.targetType === "folder"}>
      {tree}
    </UncontrolledTreeEnvironment>
  ),
  held: () => (
    <UncontrolledTreeEnvironment {...SHARED} canDrag={(items) => items.every((item) => item.kind === "note")}>
      {tree}
    </UncontrolledTreeEnvironment>
  ),
};
const Notes = chosen(exhibits, () => texts("[data-rct-item-id]") || undefined);
createRoot(root).render(<Notes />);
