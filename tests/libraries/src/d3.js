import { drag } from "d3-drag";
import { select } from "d3-selection";
import { box, chosen, root } from "../stage.js";

const node = { x: 100, y: 100, pinned: true };
const chart = select(root).append("svg").attr("width", 800).attr("height", 400);
const dot = chart.append("circle").datum(node).attr("id", "it").attr("r", 30).attr("cx", 100).attr("cy", 100);

function follow(event) {
  dot.attr("cx", event.x).attr("cy", event.y);
}

const exhibits = {
  sound: () => drag().on("drag", follow),
  filtered: () =>
    drag()
      .filter((_event, datum) => !datum.pinned)
      .on("drag", follow),
  misnamed: () => drag().on("drag", (event) => dot.attr("x", event.x).attr("y", event.y)),
  fenced: () => drag().on("drag", (event) => dot.attr("cx", Math.min(event.x, 180))),
};
dot.call(chosen(exhibits, () => box("#it").left)());
