import { createApp } from "vue/dist/vue.esm-bundler.js";
import draggable from "vuedraggable";
import { chosen, root, texts } from "../stage.js";

const lane = (id, attributes) => `
  <draggable id="${id}" class="column" group="tasks" item-key="id" ${attributes}>
    <template #item="{ element }"><div :id="element.id" class="card">{{ element.id }}</div></template>
  </draggable>`;

function mayMove({ draggedContext }) {
  return draggedContext.element.owner === "me";
}

const exhibits = {
  sound: lane("todo", `v-model="todo"`) + lane("done", `v-model="done"`),
  owned: lane("todo", `v-model="todo" :move="mayMove"`) + lane("done", `v-model="done"`),
  stored: lane("todo", `:model-value="todo"`) + lane("done", `:model-value="done"`),
};
createApp({
  components: { draggable },
  template: chosen(exhibits, () => texts("#done .card").split(",").sort().join()),
  data: () => ({ todo: [{ id: "plan" }, { id: "build" }], done: [{ id: "ship" }] }),
  methods: { mayMove },
}).mount(root);
