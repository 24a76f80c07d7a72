import * as Slider from "@radix-ui/react-slider";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const thumb = <Slider.Thumb id="it" className="thumb" />;
function useTrim() {
  const [range, setRange] = useState([20, 80]);
  const keepLength = ([start, end]) => setRange([Math.min(start, end - 40), end]);
  return [range, keepLength];
}

function Trim() {
  const [range, setRange] = useTrim();
  return (
    <Slider.Root className="track" value={range} onValueChange={setRange}>
      {thumb}
      <Slider.Thumb className="thumb" />
    </Slider.Root>
  );
}

const exhibits = {
  sound: () => (
    <Slider.Root className="track" defaultValue={[20]}>
      {thumb}
    </Slider.Root>
  ),
  controlled: () => (
    <Slider.Root className="track" value={[20]}>
      {thumb}
    </Slider.Root>
  ),
  off: () => (
    <Slider.Root className="track" defaultValue={[20]} disabled>
      {thumb}
    </Slider.Root>
  ),
  apart: () => (
    <Slider.Root className="track" defaultValue={[20, 60]} minStepsBetweenThumbs={25}>
      {thumb}
      <Slider.Thumb className="thumb" />
    </Slider.Root>
  ),
  trimmed: Trim,
};
const Volume = chosen(exhibits, () => box("#it").left);
createRoot(root).render(<Volume />);
