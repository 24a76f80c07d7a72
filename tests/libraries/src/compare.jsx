import { ReactCompareSlider } from "react-compare-slider";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const SIDES = { itemOne: <div style={{ height: 200 }} />, itemTwo: <div />, style: { width: 600 } };
const exhibits = {
  sound: () => <ReactCompareSlider {...SIDES} />,
  padded: () => <ReactCompareSlider {...SIDES} boundsPadding={220} />,
  upright: () => <ReactCompareSlider {...SIDES} portrait />,
};
const Photos = chosen(exhibits, () => box('[role="slider"]').left);
createRoot(root).render(<Photos />);
