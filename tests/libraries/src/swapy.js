import { createSwapy } from "swapy";
import { chosen, root, texts } from "../stage.js";

function dashboard() {
  const slot = (name) => `
    <div data-swapy-slot="${name}-slot" style="width: 200px; height: 50px; margin: 40px">
      <div id="${name}" class="card" data-swapy-item="${name}"><span>${name}</span></div>
    </div>`;
  root.innerHTML = ["clock", "mail", "stocks"].map(slot).join("");
  root.style.userSelect = "none";
  return root;
}

const exhibits = {
  sound: () => createSwapy(dashboard(), { swapMode: "drop" }),
  quiet() {
    for (const title of dashboard().querySelectorAll("span")) {
      title.style.display = "block";
      title.setAttribute("data-swapy-no-drag", "");
    }
    createSwapy(root, { swapMode: "drop" });
  },
  pinned() {
    const board = createSwapy(dashboard(), { swapMode: "drop" });
    const free = new Set(["clock", "mail", "stocks"]);
    board.onBeforeSwap(({ toSlot }) => free.has(toSlot));
  },
};
chosen(exhibits, () => texts(".card span"))();
