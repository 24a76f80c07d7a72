import { createOnDropHandler, dragAndDropFeature, syncDataLoaderFeature } from "@headless-tree/core";
import { useTree } from "@headless-tree/react";
import { createRoot } from "react-dom/client";
import { chosen, root } from "../stage.js";

const folders = { home: ["notes", "draft", "photos", "archive"], photos: [], archive: [] };

function Files({ rowProps, ...options }) {
  const tree = useTree({
    rootItemId: "home",
    getItemName: (item) => item.getId(),
    isItemFolder: (item) => item.getId() in folders,
    dataLoader: { getItem: (id) => id, getChildren: (id) => folders[id] ?? [] },
    onDrop: createOnDropHandler((item, children) => {
      folders[item.getId()] = children;
    }),
    features: [syncDataLoaderFeature, dragAndDropFeature],
    ...options,
  });
  return (
    <div {...tree.getContainerProps()} className="column">
      {tree.getItems().map((item) => (
        <div key={item.getId()} {...item.getProps()} {...rowProps} id={item.getId()} className="card">
          {item.getItemName()}
        </div>
      ))}
    </div>
  );
}

const writable = new Set(["photos"]);
const noGhost = (event) => event.preventDefault();

const exhibits = {
  sound: <Files />,
  shared: <Files canDrop={(_items, target) => writable.has(target.item.getId())} />,
  tidy: <Files rowProps={{ onDragStart: noGhost }} />,
};
createRoot(root).render(chosen(exhibits, () => (root.firstChild ? folders.archive.join() : undefined)));
