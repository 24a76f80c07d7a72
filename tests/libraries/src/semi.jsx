import {
  Resizable,
  ResizeGroup,
  ResizeHandler,
  ResizeItem,
} from "@douyinfe/semi-ui/lib/es/resizable/index.js";
import "@douyinfe/semi-ui/lib/es/_base/base.css";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Chat({ channels }) {
  return (
    <ResizeGroup direction="horizontal">
      <ResizeItem className="side" defaultSize="30%" {...channels}>
        Channels
      </ResizeItem>
      <ResizeHandler className="grip" />
      <ResizeItem defaultSize="70%">Thread</ResizeItem>
    </ResizeGroup>
  );
}

function Sidebar(props) {
  const start = { width: 260, height: 400 };
  return (
    <Resizable className="side" defaultSize={start} style={{ background: "#eef" }} {...props}>
      Channels
    </Resizable>
  );
}

const account = { workspace: null };
function keepWidth(size) {
  account.workspace.sidebarWidth = size.width;
}

const exhibits = {
  sound: <Chat />,
  retina: <Sidebar ratio={2} />,
  synced: <Chat channels={{ onResizeEnd: keepWidth }} />,
};
createRoot(root).render(chosen(exhibits, () => box(".side").right));
