import interact from "interactjs";
import { box, chosen, root } from "../stage.js";

root.innerHTML = '<div class="column"><div id="it" class="card"><b>Note</b></div></div>';
let x = 0;
function move({ target, dx }) {
  x += dx;
  target.style.transform = `translateX(${x}px)`;
}
function resize({ target, rect }) {
  target.style.width = `${rect.width}px`;
}

const exhibits = {
  sound: (it) => it.draggable({ listeners: { move } }),
  fenced: (it) =>
    it.draggable({
      listeners: { move },
      modifiers: [interact.modifiers.restrictRect({ restriction: "parent" })],
    }),
  grip: (it) => it.draggable({ listeners: { move }, allowFrom: ".grip" }),
  max: (it) =>
    it.resizable({
      edges: { right: true },
      listeners: { move: resize },
      modifiers: [interact.modifiers.restrictSize({ max: { width: 260, height: 400 } })],
    }),
};
chosen(exhibits, () => box("#it").right)(interact("#it"));
