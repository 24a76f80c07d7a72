import "jquery-ui/dist/themes/base/jquery-ui.css";
import $ from "jquery";
import { box, chosen, columns, texts } from "../stage.js";

// jQuery UI finds jQuery as a global.
window.jQuery = $;
require("jquery-ui/dist/jquery-ui.js");

columns();
const exhibits = {
  sound: () => $(".column").sortable({ connectWith: ".column" }),
  unlinked: () => $(".column").sortable({ connectWith: ".colunm" }),
  wide: () => $("#plan").resizable({ handles: "e", maxWidth: 235 }),
  home: () => $("#plan").draggable({ revert: true }),
  exempt: () => $("#plan").draggable({ cancel: ".card" }),
};
const isList = /sound|unlinked/.test(location.search);
chosen(exhibits, () => (isList ? texts("#done .card").includes("Plan").toString() : box("#plan").right))();
