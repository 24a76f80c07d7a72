import { GridItem, GridLayout } from "grid-layout-plus";
import { createApp, ref } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: `
    <GridLayout v-model:layout="tiles" :row-height="40">
      <GridItem v-for="tile in tiles" :key="tile.i" v-bind="tile" :id="tile.i">{{ tile.i }}</GridItem>
    </GridLayout>`,
  wide: `
    <GridLayout v-model:layout="tiles" :row-height="40">
      <GridItem v-for="tile in tiles" :key="tile.i" v-bind="tile" :id="tile.i" :maxW="4">
        {{ tile.i }}
      </GridItem>
    </GridLayout>`,
  zoomed: `
    <div style="transform: scale(0.6); transform-origin: 0 0">
      <GridLayout v-model:layout="tiles" :row-height="40">
        <GridItem v-for="tile in tiles" :key="tile.i" v-bind="tile" :id="tile.i">{{ tile.i }}</GridItem>
      </GridLayout>
    </div>`,
};
document.head.insertAdjacentHTML("beforeend", "<style>.vgl-item { background: #eef }</style>");
createApp({
  name: "Dashboard",
  components: { GridLayout, GridItem },
  setup: () => ({
    tiles: ref([
      { i: "sales", x: 0, y: 0, w: 3, h: 3 },
      { i: "stock", x: 9, y: 0, w: 3, h: 3 },
    ]),
  }),
  template: chosen(exhibits, () => box("#sales").right),
}).mount(root);
