import SelectionArea from "@viselect/vanilla";
import { chosen, columns, texts } from "../stage.js";

columns();
const exhibits = {
  sound: () => {},
  vetoed: (area) => area.on("beforestart", ({ event }) => event.target.matches(".card")),
};
const area = new SelectionArea({ selectables: ".card", boundaries: "#root" });
area.on("move", ({ store }) => {
  for (const card of store.changed.added) card.classList.add("thumb");
});
chosen(exhibits, () => texts(".thumb"))(area);
