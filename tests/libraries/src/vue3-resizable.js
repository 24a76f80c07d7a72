import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";
import Vue3DraggableResizable from "vue3-draggable-resizable";
import "vue3-draggable-resizable/dist/Vue3DraggableResizable.css";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: "",
  kept: `:parent="true"`,
  railed: `:disabled-x="true"`,
};
createApp({
  name: "Slide",
  components: { Shape: Vue3DraggableResizable },
  setup: () => ({ logo: reactive({ x: 200, y: 80 }) }),
  template: `<div class="slide" style="position: relative; width: 420px; height: 300px">
    <Shape id="it" v-model:x="logo.x" v-model:y="logo.y" :init-w="150" :init-h="90"
      ${chosen(exhibits, () => box("#it").left)}>Logo</Shape>
  </div>`,
}).mount(root);
