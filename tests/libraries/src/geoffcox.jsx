import { Split } from "@geoffcox/react-splitter";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Client(props) {
  return (
    <Split initialPrimarySize="300px" {...props}>
      <div id="request">Request</div>
      <div>Response</div>
    </Split>
  );
}

function Measured() {
  const [share, setShare] = useState("300px");
  return (
    <>
      <Split key={share} initialPrimarySize={share} onSplitChanged={setShare}>
        <div id="request">Request</div>
        <div>Response</div>
      </Split>
      <footer>Request pane: {share}</footer>
    </>
  );
}

const exhibits = {
  sound: <Client />,
  roomy: <Client minSecondarySize="520px" />,
  measured: <Measured />,
};
createRoot(root).render(chosen(exhibits, () => box("#request").right));
