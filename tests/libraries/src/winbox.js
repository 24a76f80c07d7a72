import "winbox/dist/css/winbox.min.css";
import WinBox from "winbox/src/js/winbox.js";
import { box, chosen } from "../stage.js";

const exhibits = {
  sound: {},
  wide: { maxwidth: 360 },
  fenced: { right: 570 },
};
const options = chosen(exhibits, () => box(".winbox").right);
new WinBox("Notes", { x: 50, y: 40, width: 300, height: 200, ...options });
