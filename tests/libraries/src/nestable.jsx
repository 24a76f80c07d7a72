import { createRoot } from "react-dom/client";
import Nestable from "react-nestable";
import "react-nestable/dist/styles/index.css";
import { chosen, root, texts } from "../stage.js";

const PAGES = ["home", "news", "shop", "help"].map((id) => ({ id }));
const page = ({ item }) => (
  <div id={item.id} className="card">
    {item.id}
  </div>
);
const Menu = (props) => <Nestable items={PAGES} renderItem={page} {...props} />;

const exhibits = {
  sound: <Menu />,
  unconfirmed: <Menu confirmChange={({ destinationParent }) => destinationParent?.type === "folder"} />,
  frozen: <Menu disableDrag={({ item }) => item.locked} />,
};
createRoot(root).render(chosen(exhibits, () => texts(".nestable > .nestable-list .card")));
