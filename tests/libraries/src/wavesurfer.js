import WaveSurfer from "wavesurfer.js";
import Regions from "wavesurfer.js/dist/plugins/regions.esm.js";
import { chosen, root } from "../stage.js";

const PEAKS = Array.from({ length: 900 }, (_, index) => Math.sin(index / 3) * Math.sin(index / 47));
const CLIP = { id: "clip", start: 10, end: 25, color: "rgb(70 100 170 / 30%)" };
const exhibits = {
  sound: CLIP,
  pinned: { ...CLIP, drag: false },
  long: { ...CLIP, maxLength: 21 },
};
const regions = Regions.create();
const clip = chosen(exhibits, () => regions.getRegions()[0].element.getBoundingClientRect().right);
const player = WaveSurfer.create({ container: root, peaks: [PEAKS], duration: 90, plugins: [regions] });
player.on("ready", () => regions.addRegion(clip));
