import Split from "@uiw/react-split";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

function Mail({ folders, ...props }) {
  return (
    <Split visible style={{ height: 300 }} {...props}>
      <nav style={{ width: "30%", ...folders }}>Folders</nav>
      <main style={{ flex: 1 }}>Messages</main>
    </Split>
  );
}

const exhibits = {
  sound: <Mail />,
  capped: <Mail folders={{ maxWidth: 335 }} />,
  locked: <Mail disable={[2]} />,
  even: <Mail folders={{ flex: "0 0 240px" }} />,
};
createRoot(root).render(chosen(exhibits, () => box(".w-split-bar").left));
