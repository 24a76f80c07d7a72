import Tree from "rc-tree";
import "rc-tree/assets/index.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

const FILES = ["notes", "draft", "photos", "archive"].map((key) => ({ key, title: key, kind: "folder" }));

function useFiles() {
  const [files, setFiles] = useState(FILES);
  function reorder({ dragNode, node }) {
    const rest = files.filter((file) => file.key !== dragNode.key);
    const index = rest.findIndex((file) => file.key === node.key);
    setFiles(rest.toSpliced(index + 1, 0, { key: dragNode.key, title: dragNode.title }));
  }
  return [files, reorder];
}

function Explorer() {
  const [files, reorder] = useFiles();
  return <Tree treeData={files} draggable onDrop={reorder} />;
}

function FoldersOnly() {
  const [files, reorder] = useFiles();
  const isFolder = ({ dropNode }) => dropNode.type === "folder";
  return <Tree treeData={files} draggable allowDrop={isFolder} onDrop={reorder} />;
}

function Nested() {
  const [files, setFiles] = useState(FILES);
  function moveInto({ dragNode, node }) {
    const folder = files.find((file) => file.key === node.key);
    folder.children.push({ key: dragNode.key, title: dragNode.title });
    setFiles(files.filter((file) => file.key !== dragNode.key));
  }
  return <Tree treeData={files} draggable onDrop={moveInto} />;
}

const exhibits = { sound: Explorer, refused: FoldersOnly, throws: Nested };
const App = chosen(exhibits, () => texts(".rc-tree-title") || undefined);
createRoot(root).render(<App />);
