import { Actions, Layout, Model } from "flexlayout-react";
import "flexlayout-react/style/light.css";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const tab = (id, more) => ({ type: "tab", id, name: id, component: "text", ...more });
function Workspace({ search, editors, ...props }) {
  const children = [
    { type: "tabset", children: [tab("files"), tab("search", search)] },
    { type: "tabset", children: [tab("editor")], ...editors },
  ];
  const model = Model.fromJson({ layout: { type: "row", children } });
  return (
    <Layout model={model} factory={(node) => <p id={node.getId()} style={{ height: "90%" }} />} {...props} />
  );
}

const exhibits = {
  sound: <Workspace />,
  narrow: <Workspace editors={{ minWidth: 380 }} />,
  pinned: <Workspace search={{ enableDrag: false }} />,
  closed: <Workspace editors={{ enableDrop: false, enableDivide: false }} />,
  vetoed: <Workspace onAction={(action) => (action.type === Actions.MOVE_NODE ? undefined : action)} />,
};
const inFirst = () =>
  document.querySelector(".flexlayout__tabset").querySelectorAll(".flexlayout__tab_button").length;
createRoot(root).render(chosen(exhibits, () => box(".flexlayout__splitter").left + 1000 * inFirst()));
