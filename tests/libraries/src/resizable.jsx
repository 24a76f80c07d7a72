import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Resizable, ResizableBox } from "react-resizable";
import "react-resizable/css/styles.css";
import { box, chosen, root } from "../stage.js";

function Preview() {
  const [size, setSize] = useState({ width: 200, height: 120 });
  const keep = (_event, next) => setSize({ ...size, height: next.size.height });
  return (
    <Resizable width={size.width} height={size.height} onResize={keep}>
      <div style={size} />
    </Resizable>
  );
}

const exhibits = {
  sound: () => <ResizableBox width={200} height={120} />,
  wide: () => <ResizableBox width={200} height={120} maxConstraints={[270, 400]} />,
  scaled: () => <ResizableBox width={200} height={120} transformScale={2} />,
  partial: Preview,
};
const Pane = chosen(exhibits, () => box(".react-resizable").right);
createRoot(root).render(<Pane />);
