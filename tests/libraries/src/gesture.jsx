import { useDrag } from "@use-gesture/react";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  fenced: { bounds: { left: 0, right: 70 } },
  off: { enabled: false },
};
const config = chosen(exhibits, () => box("#it").left);

function Note() {
  const [left, setLeft] = useState(0);
  const bind = useDrag(({ offset }) => setLeft(offset[0]), config);
  return <div id="it" className="card" {...bind()} style={{ translate: left, touchAction: "none" }} />;
}
createRoot(root).render(<Note />);
