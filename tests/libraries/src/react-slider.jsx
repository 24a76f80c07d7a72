import { createRoot } from "react-dom/client";
import Slider from "react-slider";
import { box, chosen, root } from "../stage.js";

const LOOK = { className: "track", thumbClassName: "thumb" };
const exhibits = {
  sound: () => <Slider {...LOOK} defaultValue={20} />,
  off: () => <Slider {...LOOK} defaultValue={20} disabled />,
  apart: () => <Slider {...LOOK} defaultValue={[20, 60]} minDistance={25} />,
};
const Price = chosen(exhibits, () => box(".thumb").left);
createRoot(root).render(<Price />);
