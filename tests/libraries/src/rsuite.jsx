import { useState } from "react";
import { createRoot } from "react-dom/client";
import { RangeSlider, Slider } from "rsuite";
import "rsuite/dist/rsuite.css";
import { box, chosen, root } from "../stage.js";

function Quality() {
  const [quality, setQuality] = useState(20);
  return <Slider value={quality} onChange={setQuality} />;
}

function Speed() {
  const [settings, setSettings] = useState({ speed: 20 });
  const change = (speed) => setSettings(Object.assign(settings, { speed }));
  return <Slider value={settings.speed} onChange={change} />;
}

function Trim() {
  return <RangeSlider defaultValue={[20, 80]} constraint={([start, end]) => end - start >= 48} />;
}

const Setting = chosen({ sound: Quality, mutated: Speed, short: Trim }, () => box(".rs-slider-handle").left);
createRoot(root).render(
  <div style={{ width: 500, margin: 100 }}>
    <Setting />
  </div>,
);
