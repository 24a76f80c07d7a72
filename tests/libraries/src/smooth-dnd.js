import { dropHandlers, smoothDnD } from "smooth-dnd";
import { chosen, columns, texts } from "../stage.js";

// The app moves the cards itself, as under the library's React and Vue wrappers.
smoothDnD.dropHandler = dropHandlers.reactDropHandler().handler;

const exhibits = {
  sound: [{ groupName: "cards" }, { groupName: "cards" }],
  apart: [{ groupName: "tasks" }, { groupName: "task" }],
  grip: [{ groupName: "cards", dragHandleSelector: ".card-grip" }, { groupName: "cards" }],
};
const options = chosen(exhibits, () => texts("#done .card").split(",").sort().join());
for (const [index, list] of [...columns()].entries()) {
  smoothDnD(list, {
    getChildPayload: (place) => list.children[place],
    onDrop({ addedIndex, payload }) {
      if (addedIndex !== null) list.insertBefore(payload, list.children[addedIndex] ?? null);
    },
    ...options[index],
  });
}
