import { createRoot } from "react-dom/client";
import Split from "react-split";
import { box, chosen, root } from "../stage.js";

const ROW = { display: "flex", height: 400 };

function Editor({ source, ...props }) {
  return (
    <Split sizes={[30, 70]} gutterSize={10} style={ROW} {...props}>
      <div id="source" style={{ background: "#eef", ...source }}>
        Markdown
      </div>
      <div>Preview</div>
    </Split>
  );
}

const exhibits = {
  sound: <Editor />,
  prose: <Editor source={{ maxWidth: "20rem" }} />,
  arabic: <Editor dir="rtl" />,
};
createRoot(root).render(chosen(exhibits, () => box(".gutter").left));
