import { createRoot } from "react-dom/client";
import { Resplit } from "react-resplit";
import { box, chosen, root } from "../stage.js";

function Notes({ list, editor }) {
  return (
    <Resplit.Root direction="horizontal" style={{ height: 300 }}>
      <Resplit.Pane order={0} initialSize="0.4fr" {...list}>
        Notes
      </Resplit.Pane>
      <Resplit.Splitter id="it" className="bar" order={1} size="8px" />
      <Resplit.Pane order={2} initialSize="0.6fr" {...editor}>
        Editor
      </Resplit.Pane>
    </Resplit.Root>
  );
}

const exhibits = {
  sound: <Notes />,
  narrow: <Notes list={{ minSize: "290px" }} />,
  overlapped: <Notes editor={{ className: "sheet", style: { position: "relative", marginLeft: -12 } }} />,
};
createRoot(root).render(chosen(exhibits, () => box("#it").left));
