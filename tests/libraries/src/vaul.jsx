import { createRoot } from "react-dom/client";
import { Drawer } from "vaul";
import { chosen, root } from "../stage.js";

const SHEET = { position: "fixed", inset: "0 0 0 auto", width: 300, background: "#eef" };

function Details(rest) {
  return (
    <Drawer.Root defaultOpen direction="right" modal={false} {...rest}>
      <Drawer.Content id="it" style={SHEET} aria-describedby={undefined}>
        <Drawer.Title>Details</Drawer.Title>
      </Drawer.Content>
    </Drawer.Root>
  );
}

const exhibits = {
  sound: () => <Details />,
  firm: () => <Details dismissible={false} />,
  gripless: () => <Details handleOnly />,
};
const Window = chosen(exhibits, () => document.querySelector("#it")?.dataset.state ?? "closed");
createRoot(root).render(<Window />);
