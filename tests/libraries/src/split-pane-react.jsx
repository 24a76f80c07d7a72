import { useState } from "react";
import { createRoot } from "react-dom/client";
import SplitPane, { Pane } from "split-pane-react";
import "split-pane-react/esm/themes/default.css";
import { box, chosen, root } from "../stage.js";

function Notes({ outline, ...rest }) {
  const [widths, setWidths] = useState([250, "auto"]);
  return (
    <SplitPane split="vertical" sizes={widths} onChange={setWidths} {...rest}>
      <Pane {...outline}>Outline</Pane>
      <Pane>Note</Pane>
    </SplitPane>
  );
}

function Restored() {
  const [layout] = useState([250, "auto"]);
  const remember = (next) => sessionStorage.setItem("layout", JSON.stringify(next));
  return (
    <SplitPane split="vertical" sizes={layout} onChange={remember}>
      <Pane>Outline</Pane>
      <Pane>Note</Pane>
    </SplitPane>
  );
}

const exhibits = {
  sound: <Notes />,
  narrow: <Notes outline={{ maxSize: "35%" }} />,
  restored: <Restored />,
};
createRoot(root).render(chosen(exhibits, () => box(".react-split__sash").left));
