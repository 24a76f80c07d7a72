import { createRoot } from "react-dom/client";
import { useResizable } from "react-resizable-layout";
import { box, chosen, root } from "../stage.js";

function Panes({ position, separatorProps, children }) {
  return (
    <div style={{ display: "flex", height: 300, userSelect: "none" }}>
      <nav style={{ width: position, flexShrink: 0 }}>Files</nav>
      <div id="it" className="bar" style={{ width: 6, flexShrink: 0 }} {...separatorProps} />
      {children ?? <main style={{ flex: 1 }}>Editor</main>}
    </div>
  );
}

function Editor() {
  return <Panes {...useResizable({ axis: "x", initial: 250 })} />;
}

function Narrow() {
  return <Panes {...useResizable({ axis: "x", initial: 250, min: 205 })} />;
}

function Preview() {
  return (
    <Panes {...useResizable({ axis: "x", initial: 250 })}>
      <iframe title="Preview" srcDoc="<h1>Preview</h1>" style={{ flex: 1, border: 0 }} />
    </Panes>
  );
}

const Layout = chosen({ sound: Editor, narrow: Narrow, framed: Preview }, () => box("#it").left);
createRoot(root).render(<Layout />);
