import Slider from "rc-slider";
import "rc-slider/assets/index.css";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: () => <Slider defaultValue={20} />,
  off: () => <Slider defaultValue={20} disabled />,
  controlled: () => <Slider value={20} />,
  crossing: () => <Slider range defaultValue={[20, 40]} allowCross={false} />,
};
const Volume = chosen(exhibits, () => box(".rc-slider-handle").left);
createRoot(root).render(
  <div style={{ width: 400, padding: 40 }}>
    <Volume />
  </div>,
);
