import { Tree } from "@arco-design/web-react";
import "@arco-design/web-react/dist/css/arco.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

const entry = (key, children) => ({ key, title: <span id={key}>{key}</span>, children });

function Files(props) {
  const [folders, setFolders] = useState({ inbox: ["memo", "quote"], archive: ["lease"] });
  const file = ({ dragNode, dropNode }) => {
    const [name, into] = [dragNode.props._key, dropNode.props._key];
    const filled = (folder) => [
      ...folders[folder].filter((n) => n !== name),
      ...(folder === into ? [name] : []),
    ];
    if (into in folders) setFolders({ inbox: filled("inbox"), archive: filled("archive") });
  };
  const data = Object.entries(folders).map(([folder, names]) =>
    entry(
      folder,
      names.map((name) => entry(name)),
    ),
  );
  return <Tree draggable blockNode treeData={data} onDrop={file} {...props} />;
}

const exhibits = {
  sound: <Files />,
  refused: <Files allowDrop={({ dropNode }) => dropNode.props.isFolder === true} />,
  veiled: (
    <>
      <Files />
      <div id="spinner" style={{ position: "absolute", inset: 0, opacity: 0, transition: "opacity 0.2s" }} />
    </>
  ),
};
createRoot(root).render(chosen(exhibits, () => texts(".arco-tree-node-title")));
