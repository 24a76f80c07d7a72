import Gantt from "frappe-gantt";
import "../node_modules/frappe-gantt/dist/frappe-gantt.css";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  fixed: { options: { readonly_dates: true } },
  waiting: { build: { dependencies: "design" } },
};
const { options, build } = chosen(exhibits, () => box('[data-id="build"] .bar').left);
const tasks = [
  { id: "design", name: "Design", start: "2025-03-05", end: "2025-03-08" },
  { id: "build", name: "Build", start: "2025-03-07", end: "2025-03-11", ...build },
];
new Gantt(root, tasks, { infinite_padding: false, scroll_to: "2025-03-01", popup: false, ...options });
