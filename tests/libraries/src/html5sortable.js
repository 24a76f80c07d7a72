import sortable from "html5sortable/dist/html5sortable.es.js";
import { chosen, columns, texts } from "../stage.js";

const [todo, done] = columns();
const exhibits = {
  sound: () => sortable(done, { acceptFrom: ".column" }),
  picky: () => sortable(done, { acceptFrom: "#backlog" }),
  full: () => sortable(done, { acceptFrom: ".column", maxItems: 1 }),
};
sortable(todo, { acceptFrom: ".column" });
chosen(exhibits, () => texts("#done .card").includes("Plan").toString())();
