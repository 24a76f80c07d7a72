import { Slider } from "ant-design-vue";
import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: `v-model:value="mixer.volume"`,
  oneway: `:value="mixer.volume"`,
  muted: `v-model:value="mixer.volume" :disabled="mixer.muted"`,
};
createApp({
  name: "Mixer",
  components: { ASlider: Slider },
  setup: () => ({ mixer: reactive({ volume: 40, muted: true }) }),
  template: `<div style="width: 500px; padding: 80px">
    <ASlider ${chosen(exhibits, () => box(".ant-slider-handle").left)} />
  </div>`,
}).mount(root);
