import { createApp } from "vue/dist/vue.esm-bundler.js";
import { VueDraggable } from "vue-draggable-plus";
import { chosen, root, texts } from "../stage.js";

const exhibits = {
  sound: 'v-model="todo" group="tasks"',
  vetoed: 'v-model="todo" group="tasks" :onMove="hasRoom"',
  passing: 'v-model="todo" group="tasks" :onMove="staysAtHome"',
  filtered: 'v-model="todo" group="tasks" filter=".card"',
};
createApp({
  name: "Board",
  components: { VueDraggable },
  data: () => ({ todo: ["Plan", "Build"], done: ["Ship"], limit: 1 }),
  methods: {
    staysAtHome({ to }) {
      return this.limit > 0 && to.id === "todo";
    },
    hasRoom() {
      console.debug("checking the limit");
      return this.done.length < this.limit;
    },
  },
  template: `
    <VueDraggable id="todo" class="column" ${chosen(exhibits, () => texts("#done .card").includes("Plan").toString())}>
      <div v-for="task in todo" :id="task.toLowerCase()" :key="task" class="card">{{ task }}</div>
    </VueDraggable>
    <VueDraggable id="done" class="column" v-model="done" group="tasks">
      <div v-for="task in done" :id="task.toLowerCase()" :key="task" class="card">{{ task }}</div>
    </VueDraggable>`,
}).mount(root);
