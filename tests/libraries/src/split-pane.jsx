import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Pane, SplitPane } from "react-split-pane";
import "react-split-pane/styles.css";
import { box, chosen, root } from "../stage.js";

function Workspace() {
  const [sizes, setSizes] = useState([300, 599]);
  return (
    <SplitPane direction="horizontal" onResize={setSizes}>
      <Pane className="files" size={sizes[0]} minSize={120}>
        Files
      </Pane>
      <Pane size={sizes[1]}>Editor</Pane>
    </SplitPane>
  );
}

function Preview() {
  return (
    <SplitPane direction="horizontal">
      <Pane className="files" defaultSize={300}>
        Files
      </Pane>
      <Pane minSize="530px">Preview</Pane>
    </SplitPane>
  );
}

function Mail() {
  return (
    <SplitPane direction="horizontal">
      <Pane className="files" defaultSize={300} style={{ maxWidth: 380 }}>
        Folders
      </Pane>
      <Pane>Messages</Pane>
    </SplitPane>
  );
}

function Notified() {
  return (
    <>
      <Workspace />
      <div className="toasts" style={{ position: "fixed", inset: 0, zIndex: 50 }} />
    </>
  );
}

const exhibits = { sound: Workspace, neighbour: Preview, styled: Mail, covered: Notified };
const App = chosen(exhibits, () => box(".files").width);
createRoot(root).render(<App />);
