import { jsPanel } from "jspanel4/es6module/jspanel.js";
import "jspanel4/es6module/jspanel.css";
import { box, chosen } from "../stage.js";

const exhibits = {
  sound: {},
  grip: { dragit: { handles: ".jsPanel-titelbar" } },
  fenced: { dragit: { containment: [0, 530, 0, 0] } },
  small: { resizeit: { minWidth: 260 } },
};
jsPanel.create({
  id: "inspector",
  headerTitle: "Inspector",
  headerControls: "closeonly",
  content: "Nothing is selected.",
  panelSize: { width: 300, height: 200 },
  position: { my: "left-top", at: "left-top", offsetX: 100, offsetY: 100 },
  ...chosen(exhibits, () => box("#inspector").right),
});
