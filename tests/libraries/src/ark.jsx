import { Splitter } from "@ark-ui/react/splitter";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Panes({ files, ...rest }) {
  return (
    <Splitter.Root panels={[{ id: "files", ...files }, { id: "editor" }]} {...rest}>
      <Splitter.Panel id="files" style={{ height: 300 }} />
      <Splitter.ResizeTrigger id="files:editor" className="bar" />
      <Splitter.Panel id="editor" />
    </Splitter.Root>
  );
}

const exhibits = {
  sound: () => <Panes defaultSize={[30, 70]} />,
  wide: () => <Panes defaultSize={[30, 70]} files={{ maxSize: 38 }} />,
  controlled: () => <Panes size={[30, 70]} />,
};
const Window = chosen(exhibits, () => box(".bar").left);
createRoot(root).render(<Window />);
