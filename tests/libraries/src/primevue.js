import Aura from "@primeuix/themes/aura";
import PrimeVue from "primevue/config";
import Splitter from "primevue/splitter";
import SplitterPanel from "primevue/splitterpanel";
import { createApp } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: `
    <Splitter :gutter-size="6" style="height: 300px">
      <SplitterPanel :size="30">Folders</SplitterPanel>
      <SplitterPanel :size="70">Messages</SplitterPanel>
    </Splitter>`,
  narrow: `
    <Splitter :gutter-size="6" style="height: 300px">
      <SplitterPanel :size="30">Folders</SplitterPanel>
      <SplitterPanel :size="70" :minSize="63">Messages</SplitterPanel>
    </Splitter>`,
  capped: `
    <Splitter :gutter-size="6" style="height: 300px">
      <SplitterPanel :size="30" style="max-width: 320px">Folders</SplitterPanel>
      <SplitterPanel :size="70">Messages</SplitterPanel>
    </Splitter>`,
};
createApp({
  name: "Mailbox",
  components: { Splitter, SplitterPanel },
  template: chosen(exhibits, () => box(".p-splitter-gutter").left),
})
  .use(PrimeVue, { theme: { preset: Aura } })
  .mount(root);
