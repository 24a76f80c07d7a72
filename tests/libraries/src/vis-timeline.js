import { DataSet, Timeline } from "vis-timeline/standalone";
import "vis-timeline/styles/vis-timeline-graph2d.css";
import { box, chosen, root } from "../stage.js";

const day = (number) => new Date(2026, 2, number);
const FREEZE = day(8);
const items = new DataSet([{ id: 1, content: "Design", start: day(3), end: day(6), className: "task" }]);
const exhibits = {
  sound: {},
  refused: {
    onMove(item, callback) {
      callback(item.end < FREEZE ? item : null);
    },
  },
  fenced: {
    onMoving(item, callback) {
      const over = Math.max(0, item.end - FREEZE);
      callback({ ...item, start: new Date(item.start - over), end: new Date(item.end - over) });
    },
  },
};
const truth = () => (document.querySelector(".vis-loading-screen") ? undefined : box(".task").left);
new Timeline(root, items, {
  start: day(1),
  end: day(26),
  height: 240,
  snap: null,
  editable: { updateTime: true },
  itemsAlwaysDraggable: { item: true, range: true },
  ...chosen(exhibits, truth),
});
