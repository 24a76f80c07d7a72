import Feature from "ol/Feature.js";
import { fromExtent } from "ol/geom/Polygon.js";
import { defaults } from "ol/interaction/defaults.js";
import Translate from "ol/interaction/Translate.js";
import VectorLayer from "ol/layer/Vector.js";
import OlMap from "ol/Map.js";
import "ol/ol.css";
import VectorSource from "ol/source/Vector.js";
import View from "ol/View.js";
import { chosen, root } from "../stage.js";

const plot = new Feature(fromExtent([-60, -60, 60, 60]));
const CENTRED = { center: [0, 0], resolution: 1 };
const exhibits = {
  sound: () => ({ view: new View(CENTRED), interactions: defaults().extend([new Translate()]) }),
  fenced: () => ({ view: new View({ ...CENTRED, extent: [-510, -2000, 2000, 2000] }) }),
  still: () => ({ view: new View(CENTRED), interactions: defaults({ dragPan: false }) }),
};
const truth = () => map.getPixelFromCoordinate(plot.getGeometry().getFirstCoordinate())[0];
const map = new OlMap({
  target: root,
  layers: [new VectorLayer({ source: new VectorSource({ features: [plot] }) })],
  ...chosen(exhibits, truth)(),
});
