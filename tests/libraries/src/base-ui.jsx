import { Slider } from "@base-ui/react/slider";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Rail({ range }) {
  return (
    <Slider.Control className="track">
      <Slider.Track style={{ height: 20 }}>
        <Slider.Thumb id="it" className="thumb" index={0} />
        {range && <Slider.Thumb className="thumb" index={1} />}
      </Slider.Track>
    </Slider.Control>
  );
}

function Brightness() {
  const [level, setLevel] = useState(20);
  return (
    <Slider.Root value={level} onValueChange={setLevel}>
      <Rail />
    </Slider.Root>
  );
}

function Price() {
  return (
    <Slider.Root defaultValue={[20, 75]} thumbCollisionBehavior="none" minStepsBetweenValues={40}>
      <Rail range />
    </Slider.Root>
  );
}

function Contrast() {
  const [contrast, setContrast] = useState(20);
  const adjust = ([first]) => setContrast(first);
  return (
    <Slider.Root value={contrast} onValueChange={adjust}>
      <Rail />
    </Slider.Root>
  );
}

const Setting = chosen({ sound: Brightness, apart: Price, throws: Contrast }, () => box("#it").left);
createRoot(root).render(<Setting />);
