import { createRoot } from "react-dom/client";
import { Fill, Fixed, LeftResizable } from "react-spaces";
import { box, chosen, root } from "../stage.js";

function Studio(props) {
  return (
    <Fixed height={400}>
      <LeftResizable id="layers" size={240} {...props}>
        Layers
      </LeftResizable>
      <Fill>Picture</Fill>
    </Fixed>
  );
}

const preferences = { pinned: true };
const exhibits = {
  sound: <Studio />,
  pinned: <Studio onResizeStart={() => !preferences.pinned} />,
  capped: <Studio maximumSize={320} />,
};
createRoot(root).render(chosen(exhibits, () => box("#layers").width));
