import { createRoot } from "react-dom/client";
import Moveable from "react-moveable";
import { box, chosen, root } from "../stage.js";

function place({ target, transform }) {
  target.style.transform = transform;
}
const exhibits = {
  sound: () => <Moveable target="#it" draggable onDrag={place} />,
  fenced: () => <Moveable target="#it" draggable onDrag={place} snappable bounds={{ left: 0, right: 320 }} />,
  vetoed: () => <Moveable target="#it" draggable onDrag={place} onDragStart={() => false} />,
};
const Frame = chosen(exhibits, () => box("#it").left);
createRoot(root).render(
  <>
    <div id="it" className="card" style={{ position: "absolute", left: 40, top: 40 }} />
    <Frame />
  </>,
);
