import { useDraggable } from "@vueuse/core";
import { createApp, ref } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: { options: {}, stage: "" },
  exact: { options: { exact: true }, stage: "" },
  offset: { options: {}, stage: "position: relative; margin-left: 180px; height: 400px" },
};
const { options, stage } = chosen(exhibits, () => box("#note").left);
createApp({
  name: "Notes",
  setup() {
    const note = ref();
    // biome-ignore lint/correctness/useHookAtTopLevel: it is a composable of Vue, and no hook
    const { style } = useDraggable(note, { initialValue: { x: 60, y: 60 }, ...options });
    return { note, style, stage };
  },
  template: `
    <main id="board" :style="stage">
      <div id="note" ref="note" class="card" style="position: absolute; user-select: none" :style="style">
        <div class="title">Buy milk</div>
      </div>
    </main>`,
}).mount(root);
