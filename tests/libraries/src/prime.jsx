import { Slider } from "primereact/slider";
import { Splitter, SplitterPanel } from "primereact/splitter";
import "primereact/resources/themes/lara-light-blue/theme.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Panes({ editor }) {
  return (
    <Splitter style={{ height: 300 }}>
      <SplitterPanel size={30}>Files</SplitterPanel>
      <SplitterPanel size={70} {...editor} />
    </Splitter>
  );
}

function Volume({ read }) {
  const [value, setValue] = useState(20);
  return (
    <Slider style={{ width: 400, margin: 40 }} value={value} onChange={(event) => setValue(read(event))} />
  );
}

const exhibits = {
  sound: () => <Panes />,
  narrow: () => <Panes editor={{ minSize: 62 }} />,
  slider: () => <Volume read={(event) => event.value} />,
  throws: () => <Volume read={(event) => event.target.value} />,
};
const Window = chosen(exhibits, () => box(".p-splitter-gutter, .p-slider-handle").left);
createRoot(root).render(<Window />);
