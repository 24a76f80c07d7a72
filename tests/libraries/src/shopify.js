import { Sortable } from "@shopify/draggable";
import { chosen, columns, texts } from "../stage.js";

const lists = [...columns()];
const board = (more) => new Sortable(lists, { draggable: ".card", ...more });
const exhibits = {
  sound: () => board(),
  grip: () => board({ handle: ".grip" }),
  far: () => board({ distance: 500 }),
  vetoed: () => board().on("sortable:sort", (event) => event.cancel()),
};
chosen(exhibits, () => texts("#done .card").includes("Plan").toString())();
