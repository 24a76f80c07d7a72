import { createRoot } from "react-dom/client";
import { TransformComponent, TransformWrapper } from "react-zoom-pan-pinch";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: { velocityDisabled: true },
  off: { disabled: true },
  upright: { lockAxisX: true },
};
const panning = chosen(exhibits, () => box("#plan").left);

function Viewer() {
  return (
    <TransformWrapper panning={panning}>
      <TransformComponent wrapperStyle={{ width: 600, height: 400 }}>
        <div id="plan" style={{ width: 1600, height: 400, background: "#eef" }} />
      </TransformComponent>
    </TransformWrapper>
  );
}
createRoot(root).render(<Viewer />);
