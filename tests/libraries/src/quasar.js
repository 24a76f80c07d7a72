import { QSplitter, Quasar } from "quasar";
import "quasar/dist/quasar.css";
import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: `v-model="layout.share"`,
  pixels: `v-model="layout.width" unit="px" :limits="[120, 315]"`,
  mirrored: `v-model="layout.share" dir="rtl"`,
};
createApp({
  name: "Mailbox",
  components: { QSplitter },
  setup: () => ({ layout: reactive({ share: 30, width: 260 }) }),
  template: `<QSplitter style="height: 300px" ${chosen(exhibits, () => box(".q-splitter__separator").left)}>
    <template #before>Folders</template>
    <template #after>Messages</template>
  </QSplitter>`,
})
  .use(Quasar)
  .mount(root);
