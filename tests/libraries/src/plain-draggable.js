import PlainDraggable from "plain-draggable";
import { box, chosen, root } from "../stage.js";

root.innerHTML = '<div id="it" class="card">Note</div>';
const exhibits = {
  sound: {},
  fenced: { containment: { left: 0, top: 0, width: 275, height: 200 } },
  vetoed: { onDrag: (place) => place.left < 0 },
};
new PlainDraggable(
  root.firstChild,
  chosen(exhibits, () => box("#it").left),
);
