import { VueFlow } from "@vue-flow/core";
import "@vue-flow/core/dist/style.css";
import "@vue-flow/core/dist/theme-default.css";
import { createApp, ref } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const LOAD = { id: "load", type: "input", position: { x: 100, y: 100 }, data: { label: "Load" } };
const SAVE = { id: "save", type: "output", position: { x: 500, y: 350 }, data: { label: "Save" } };
const exhibits = {
  sound: `<VueFlow :nodes="nodes" :edges="edges" @connect="link" />`,
  grip: `
    <VueFlow :nodes="steps" :pan-on-drag="false">
      <template #node-step="{ data }">
        <div class="card step-header">{{ data.label }}</div>
      </template>
    </VueFlow>`,
  invalid: `<VueFlow :nodes="nodes" :edges="edges" :isValidConnection="accepts" @connect="link" />`,
};
const truth = () =>
  location.search === "?invalid"
    ? `${document.querySelectorAll(".vue-flow__edge").length} edges`
    : box('[data-id="load"]').left;
createApp({
  name: "Pipeline",
  components: { VueFlow },
  setup() {
    const edges = ref([]);
    return {
      edges,
      nodes: [LOAD, SAVE],
      steps: [{ ...LOAD, type: "step", dragHandle: ".step-heading" }, SAVE],
      accepts: (connection) => connection.target === "Save",
      link(connection) {
        edges.value = [...edges.value, { id: `edge-${edges.value.length}`, ...connection }];
      },
    };
  },
  template: chosen(exhibits, truth),
}).mount(root);
