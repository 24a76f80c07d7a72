import { useState } from "react";
import { createRoot } from "react-dom/client";
import SplitterLayout from "react-splitter-layout";
import "react-splitter-layout/lib/index.css";
import { box, chosen, root } from "../stage.js";

function Console({ children = <main>Output</main>, ...props }) {
  return (
    <SplitterLayout primaryIndex={1} secondaryInitialSize={250} {...props}>
      <nav>Tasks</nav>
      {children}
    </SplitterLayout>
  );
}

function Manual() {
  return (
    <Console>
      <iframe title="Manual" srcDoc="<h1>Manual</h1>" style={{ width: "100%", height: "98%", border: 0 }} />
    </Console>
  );
}

function Tracked() {
  const [resizing, setResizing] = useState(false);
  // biome-ignore lint/correctness/noComponentHookFactories: this is the fault
  const Workspace = () => <Console onDragStart={() => setResizing(true)} />;
  return (
    <div aria-busy={resizing}>
      <Workspace />
    </div>
  );
}

function Wide() {
  return <Console primaryMinSize={580} />;
}

const exhibits = { sound: Console, framed: Manual, nested: Tracked, wide: Wide };
const Layout = chosen(exhibits, () => box(".layout-splitter").left);
createRoot(root).render(<Layout />);
