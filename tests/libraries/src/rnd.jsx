import { Resizable } from "re-resizable";
import { createRoot } from "react-dom/client";
import Draggable from "react-draggable";
import { Rnd } from "react-rnd";
import { box, chosen, root } from "../stage.js";

const START = { x: 100, y: 100, width: 200, height: 120 };
const CLASSES = { right: "edge" };
const card = (
  <div id="it" className="card">
    Note
  </div>
);
const exhibits = {
  sound: () => (
    <Rnd id="it" default={START}>
      Note
    </Rnd>
  ),
  max: () => <Rnd id="it" default={START} maxWidth={260} resizeHandleClasses={CLASSES} />,
  fenced: () => <Rnd id="it" default={START} bounds="parent" />,
  controlled: () => <Rnd id="it" position={{ x: 100, y: 100 }} size={{ width: 200, height: 120 }} />,
  off: () => <Rnd id="it" default={START} disableDragging />,
  grid: () => <Resizable id="it" defaultSize={START} grid={[40, 40]} handleClasses={CLASSES} />,
  min: () => <Resizable id="it" defaultSize={START} minWidth={170} handleClasses={CLASSES} />,
  sized: () => <Resizable id="it" size={{ width: 200, height: 120 }} handleClasses={CLASSES} />,
  axis: () => <Draggable axis="y">{card}</Draggable>,
  bounds: () => <Draggable bounds={{ left: 0, right: 90 }}>{card}</Draggable>,
  vetoed: () => <Draggable onStart={() => false}>{card}</Draggable>,
  gripless: () => <Rnd id="it" default={START} dragHandleClassName={`${CLASSES.right}-bar`} />,
};
const Desk = chosen(exhibits, () => box("#it").right);
createRoot(root).render(<Desk />);
