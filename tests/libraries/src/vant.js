import { Slider } from "vant";
import "vant/lib/index.css";
import { createApp, h, ref } from "vue";
import { box, chosen, root } from "../stage.js";
import "@vant/touch-emulator";

const volume = ref(20);
const bound = () => ({ modelValue: volume.value, "onUpdate:modelValue": (next) => (volume.value = next) });

function limitForHeadphones(next) {
  volume.value = Math.min(next, 35);
}

const exhibits = {
  sound: () => h(Slider, bound()),
  shown: () => h(Slider, { ...bound(), readonly: true }),
  quiet: () => h(Slider, { modelValue: volume.value, "onUpdate:modelValue": limitForHeadphones }),
};
const slider = chosen(exhibits, () => box(".van-slider__button").left);
createApp({ render: () => h("div", { style: "width: 400px; margin: 60px" }, slider()) }).mount(root);
