import { createRoot } from "react-dom/client";
import { ReflexContainer, ReflexElement, ReflexSplitter } from "react-reflex";
import "react-reflex/styles.css";
import { box, chosen, root } from "../stage.js";

function Workspace({ left, right }) {
  return (
    <ReflexContainer orientation="vertical">
      <ReflexElement className="files" {...left}>
        Files
      </ReflexElement>
      <ReflexSplitter />
      <ReflexElement {...right}>Editor</ReflexElement>
    </ReflexContainer>
  );
}

const exhibits = {
  sound: <Workspace />,
  wide: <Workspace left={{ maxSize: 520 }} />,
  narrow: <Workspace right={{ minSize: 400 }} />,
  throws: <Workspace left={{ onStopResize: ({ pane }) => localStorage.setItem("size", pane.size) }} />,
};
createRoot(root).render(chosen(exhibits, () => box(".files").width));
