import { useState } from "react";
import { HsvColorPicker } from "react-colorful";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Picker({ save }) {
  const [color, setColor] = useState({ h: 36, s: 50, v: 50 });
  return <HsvColorPicker style={{ width: 400 }} color={color} onChange={(next) => setColor(save(next))} />;
}

const exhibits = {
  sound: (color) => color,
  throws: (color) => ({ ...color, name: color.hex.toUpperCase() }),
};
createRoot(root).render(<Picker save={chosen(exhibits, () => box(".react-colorful__hue-pointer").left)} />);
