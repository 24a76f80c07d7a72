import Slider from "@mui/material/Slider";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const SAFE_VOLUME = 40;

function Volume() {
  const [volume, setVolume] = useState(20);
  return <Slider aria-label="Volume" value={volume} onChange={(_, next) => setVolume(next)} />;
}

function SafeVolume() {
  const [volume, setVolume] = useState(20);
  function change(_, next) {
    setVolume(Math.min(next, SAFE_VOLUME));
  }
  return <Slider aria-label="Volume" value={volume} onChange={change} />;
}

function Brightness() {
  const [settings, setSettings] = useState({ brightness: 20 });
  function update(_, next) {
    settings.brightness = next;
    setSettings(settings);
  }
  return <Slider aria-label="Brightness" value={settings.brightness} onChange={update} />;
}

function Saving() {
  const [isSaving] = useState(true);
  return (
    <form style={{ pointerEvents: isSaving ? "none" : "auto" }}>
      <Volume />
    </form>
  );
}

function Popover() {
  const keepInside = (event) => event.stopPropagation();
  return (
    <div onPointerMove={keepInside}>
      <Volume />
    </div>
  );
}

const exhibits = { sound: Volume, capped: SafeVolume, mutated: Brightness, busy: Saving, kept: Popover };
const Setting = chosen(exhibits, () => box(".MuiSlider-thumb").left);
createRoot(root).render(
  <div style={{ width: 400, padding: 40 }}>
    <Setting />
  </div>,
);
