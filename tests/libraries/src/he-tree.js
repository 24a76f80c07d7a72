import { Draggable } from "@he-tree/vue";
import "@he-tree/vue/style/default.css";
import { createApp } from "vue/dist/vue.esm-bundler.js";
import { chosen, root, texts } from "../stage.js";

const ROW = '<template #default="{ node }"><div :id="node.id" class="card">{{ node.text }}</div></template>';
const exhibits = {
  sound: `<Draggable v-model="pages">${ROW}</Draggable>`,
  frozen: `<Draggable v-model="pages" :disableDrag="readOnly">${ROW}</Draggable>`,
};
createApp({
  name: "Outline",
  components: { Draggable },
  data: () => ({
    readOnly: true,
    pages: ["Plan", "Build", "Ship", "Done"].map((text) => ({ id: text.toLowerCase(), text })),
  }),
  template: chosen(exhibits, () => texts(".card") || undefined),
}).mount(root);
