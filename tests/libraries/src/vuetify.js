import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";
import { createVuetify } from "vuetify";
import { VSlider } from "vuetify/components/VSlider";
import "vuetify/styles";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: `<VSlider v-model="player.volume" />`,
  locked: `<VSlider v-model="player.volume" :readonly="player.syncing" />`,
  unwritten: `<VSlider :model-value="player.volume" @update:modelValue="remember" />`,
};
createApp({
  name: "Player",
  components: { VSlider },
  setup() {
    const player = reactive({ volume: 20, syncing: true });
    return { player, remember: (level) => sessionStorage.setItem("volume", level) };
  },
  template: `<div style="width: 600px; padding: 50px">
    ${chosen(exhibits, () => box(".v-slider-thumb").left)}
  </div>`,
})
  .use(createVuetify())
  .mount(root);
