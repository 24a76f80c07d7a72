import { ContextualMenu } from "@fluentui/react/lib/ContextualMenu";
import { Modal } from "@fluentui/react/lib/Modal";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const MOVABLE = { moveMenuItemText: "Move", closeMenuItemText: "Close", menu: ContextualMenu };

function Find({ moving, header }) {
  return (
    <Modal isOpen dragOptions={{ ...MOVABLE, dragHandleSelector: ".find-title", ...moving }}>
      <header
        id="it"
        className="find-title"
        style={{ width: 320, padding: 14, background: "#eef", ...header }}
      >
        Find and replace
      </header>
      <p style={{ margin: 14 }}>
        <input placeholder="Find" />
      </p>
    </Modal>
  );
}

const exhibits = {
  sound: <Find />,
  renamed: <Find moving={{ dragHandleSelector: ".find-header" }} />,
  chrome: <Find header={{ WebkitAppRegion: "drag" }} />,
};
createRoot(root).render(chosen(exhibits, () => box("#it").left));
