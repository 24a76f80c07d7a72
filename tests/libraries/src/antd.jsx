import { Slider, Splitter, Tree } from "antd";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root, texts } from "../stage.js";

function Panes({ files, editor, ...rest }) {
  return (
    <Splitter style={{ height: 300 }} {...rest}>
      <Splitter.Panel {...files}>Files</Splitter.Panel>
      <Splitter.Panel {...editor}>Editor</Splitter.Panel>
    </Splitter>
  );
}

function Outline({ keeps = true, ...rest }) {
  const [titles, setTitles] = useState(["Plan", "Build", "Ship"]);
  const moveLast = ({ dragNode }) =>
    keeps && setTitles([...titles.filter((t) => t !== dragNode.key), dragNode.key]);
  const nodes = titles.map((title) => ({ key: title, title: <span id={title.toLowerCase()}>{title}</span> }));
  return <Tree blockNode draggable treeData={nodes} onDrop={moveLast} {...rest} />;
}

const exhibits = {
  sound: () => <Panes files={{ defaultSize: 300 }} />,
  lazy: () => <Panes files={{ defaultSize: 300 }} lazy />,
  wide: () => <Panes files={{ defaultSize: 300, max: "40%" }} />,
  fixed: () => <Panes files={{ defaultSize: 300, resizable: false }} />,
  controlled: () => <Panes files={{ size: 300 }} editor={{ size: 600 }} />,
  slider: () => <Slider style={{ width: 400, margin: 40 }} defaultValue={20} />,
  marked: () => <Slider style={{ width: 400, margin: 40 }} marks={{ 0: "0" }} step={null} defaultValue={0} />,
  tree: () => <Outline />,
  leaves: () => <Outline allowDrop={({ dropNode }) => dropNode.isLeaf} />,
  unsaved: () => <Outline keeps={false} />,
};
const HANDLE = ".ant-splitter-bar, .ant-slider-handle";
const truth = () => (document.querySelector(HANDLE) ? box(HANDLE).left : texts(".ant-tree-title"));
const Window = chosen(exhibits, truth);
createRoot(root).render(<Window />);
