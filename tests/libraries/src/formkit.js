import { dragAndDrop } from "@formkit/drag-and-drop";
import { chosen, columns, texts } from "../stage.js";

const cards = Object.fromEntries(
  [...columns()].flatMap((list) => [...list.children].map((card) => [card.id, card])),
);
function connect(id, config) {
  const parent = document.getElementById(id);
  let ids = [...parent.children].map((card) => card.id);
  function setValues(next) {
    ids = next;
    parent.replaceChildren(...ids.map((one) => cards[one]));
  }
  dragAndDrop({ parent, getValues: () => ids, setValues, config: { group: "cards", ...config } });
}

const exhibits = {
  sound: {},
  typo: { done: { group: "crads" } },
  full: { done: { accepts: (target) => target.el.children.length < 1 } },
  grip: { todo: { dragHandle: ".grip" } },
};
const configs = chosen(exhibits, () => texts("#done .card").includes("Plan").toString());
for (const id of ["todo", "done"]) connect(id, configs[id]);
