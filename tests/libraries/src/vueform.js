import Slider from "@vueform/slider";
import "@vueform/slider/themes/default.css";
import { createApp } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: `<Slider v-model="volume" />`,
  paired: `<Slider v-model="volume" :disabled="!device.connected" />`,
  band: `<Slider v-model="band" :options="{ margin: 30 }" />`,
};
const control = chosen(exhibits, () => box(".slider-handle").x);
createApp({
  components: { Slider },
  template: `<div style="width: 500px; margin: 80px">${control}</div>`,
  data: () => ({ volume: 20, band: [20, 60], device: { isConnected: true } }),
}).mount(root);
