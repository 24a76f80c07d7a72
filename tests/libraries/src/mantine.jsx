import { MantineProvider, RangeSlider, Slider } from "@mantine/core";
import "@mantine/core/styles.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Volume() {
  const [volume, setVolume] = useState(20);
  return <Slider value={volume} onChange={setVolume} />;
}

function Quality() {
  const [settings, setSettings] = useState({ quality: 20 });
  const change = (qualty) => setSettings({ ...settings, qualty });
  return <Slider value={settings.quality} onChange={change} />;
}

function Trim() {
  const [range, setRange] = useState([20, 70]);
  return <RangeSlider value={range} onChange={setRange} minRange={35} pushOnOverlap={false} />;
}

function Saving() {
  const [saving, setSaving] = useState(false);
  return (
    <>
      <Volume />
      <button type="button" onClick={() => setSaving(!saving)}>
        Save
      </button>
      <div id="veil" style={{ position: "absolute", inset: 0, zIndex: 10, opacity: saving ? 0.5 : 0 }}>
        Saving
      </div>
    </>
  );
}

const exhibits = { sound: Volume, unwritten: Quality, apart: Trim, veiled: Saving };
const Setting = chosen(exhibits, () => box('[role="slider"]').left);
createRoot(root).render(
  <MantineProvider>
    <div style={{ width: 500, padding: 50 }}>
      <Setting />
    </div>
  </MantineProvider>,
);
