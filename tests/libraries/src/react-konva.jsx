import { createRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { Layer, Rect, Stage } from "react-konva";
import { chosen, root } from "../stage.js";

const sticker = createRef();
const LOOK = { width: 120, height: 80, fill: "#46a" };

function Board({ children, ...props }) {
  const [place, setPlace] = useState({ x: 100, y: 100 });
  const keep = ({ target }) => setPlace(target.position());
  return (
    <Stage width={900} height={600}>
      <Layer>
        <Rect ref={sticker} {...place} {...LOOK} draggable onDragEnd={keep} {...props} />
      </Layer>
      {children}
    </Stage>
  );
}

const PAGE_WIDTH = 280;
const onPage = ({ x, y }) => ({ x: Math.min(x, PAGE_WIDTH - 120), y });

const exhibits = {
  sound: <Board />,
  paged: <Board dragBoundFunc={onPage} />,
  tinted: (
    <Board>
      <Layer>
        <Rect name="night-tint" width={900} height={600} fill="#f80" opacity={0.08} />
      </Layer>
    </Board>
  ),
};
createRoot(root).render(chosen(exhibits, () => sticker.current.x()));
