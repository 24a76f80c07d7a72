import { CRS, divIcon, map, marker } from "leaflet";
import "leaflet/dist/leaflet.css";
import { box, chosen, root } from "../stage.js";

const exhibits = {
  sound: {},
  locked: { dragging: false },
};
const plan = map(root, {
  crs: CRS.Simple,
  center: [0, 0],
  zoom: 0,
  inertia: false,
  ...chosen(exhibits, () => box(".thumb").left),
});
marker([0, 0], { draggable: true, icon: divIcon({ className: "thumb", iconSize: [20, 20] }) }).addTo(plan);
