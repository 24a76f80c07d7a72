import Splitter from "@devbookhq/splitter";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Playground(props) {
  return (
    <div style={{ height: 300 }}>
      <Splitter gutterClassName="gutter" {...props}>
        <section>Code</section>
        <section>Preview</section>
      </Splitter>
    </div>
  );
}

function Counted() {
  const [edits, setEdits] = useState(0);
  return (
    <div data-edits={edits}>
      <Playground initialSizes={[40, 60]} onResizeFinished={() => setEdits(edits + 1)} />
    </div>
  );
}

const exhibits = {
  sound: <Playground />,
  roomy: <Playground minWidths={[120, 380]} />,
  forgetful: <Counted />,
};
createRoot(root).render(chosen(exhibits, () => box(".gutter").left));
