import { DockLayout } from "rc-dock";
import "rc-dock/dist/rc-dock.css";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const tab = (id, rest) => ({ id, title: id, content: <div id={id} style={{ height: "100%" }} />, ...rest });
const exhibits = {
  sound: {},
  narrow: { editor: { minWidth: 380 } },
};
const { editor } = chosen(exhibits, () => box(".dock-divider").left);
const children = [{ tabs: [tab("files")] }, { tabs: [tab("editor", editor)] }];
createRoot(root).render(
  <DockLayout defaultLayout={{ dockbox: { mode: "horizontal", children } }} style={{ height: 400 }} />,
);
