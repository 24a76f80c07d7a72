import dragula from "dragula";
import "dragula/dist/dragula.css";
import { chosen, columns, texts } from "../stage.js";

const lists = [...columns()];
const exhibits = {
  sound: () => dragula(lists),
  grip: () => dragula(lists, { moves: (_card, _list, pressed) => pressed.classList.contains("grip") }),
  full: () => dragula(lists, { accepts: (_card, list) => list.id !== "done" }),
  undone() {
    const drake = dragula(lists);
    drake.on("drop", () => drake.cancel(true));
  },
};
chosen(exhibits, () => texts("#done .card").includes("Plan").toString())();
