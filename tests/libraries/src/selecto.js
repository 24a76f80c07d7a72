import Selecto from "selecto";
import { chosen, root, texts } from "../stage.js";

const photo = (name, index) =>
  `<div class="photo card" style="position: absolute; top: 100px; left: ${100 + index * 120}px; width: 100px">${name}</div>`;
root.innerHTML = `<section id="album" style="height: 400px; user-select: none">${["dune", "reef", "peak"].map(photo).join("")}</section>`;

function marquee(options) {
  const selecto = new Selecto({
    container: document.body,
    dragContainer: root,
    selectableTargets: [".photo"],
    hitRate: 0,
    ...options,
  });
  selecto.on("select", ({ added, removed }) => {
    for (const element of [...added, ...removed]) element.classList.toggle("picked", added.includes(element));
  });
}

const exhibits = {
  sound: () => marquee(),
  shifted: () => marquee({ dragCondition: ({ inputEvent }) => inputEvent.shiftKey }),
  menued() {
    marquee();
    document.querySelector("#album").addEventListener("mousedown", (event) => event.stopPropagation());
  },
};
chosen(exhibits, () => texts(".picked") || "none")();
