import { Panel, PanelGroup, PanelResizer } from "@window-splitter/react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Studio({ layers, resizer }) {
  return (
    <PanelGroup style={{ height: 300 }}>
      <Panel id="layers" min="100px" default="260px" {...layers}>
        Layers
      </Panel>
      <PanelResizer id="it" className="bar" size="8px" {...resizer} />
      <Panel id="artboard" min="100px">
        Artboard
      </Panel>
    </PanelGroup>
  );
}

const settings = { lockLayout: "false" };
const exhibits = {
  sound: <Studio />,
  third: <Studio layers={{ max: "35%" }} />,
  stored: <Studio resizer={{ disabled: Boolean(settings.lockLayout) }} />,
};
createRoot(root).render(chosen(exhibits, () => box(".bar").left));
