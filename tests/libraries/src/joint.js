import { dia, shapes } from "@joint/core";
import { box, chosen, root } from "../stage.js";

const graph = new dia.Graph({}, { cellNamespace: shapes });

function step(id, x, side) {
  const port = { position: side, attrs: { circle: { r: 9, magnet: true, fill: "#46a" } } };
  return new shapes.standard.Rectangle({
    id,
    position: { x, y: 100 },
    size: { width: 120, height: 60 },
    attrs: { label: { text: id } },
    ports: { groups: { [side]: port }, items: [{ id: `${id}-port`, group: side }] },
  });
}

const countLinks = () => String(graph.getLinks().length);
const exhibits = {
  sound: { truth: countLinks },
  refused: {
    truth: countLinks,
    validateConnection(_source, _from, _target, magnet) {
      return magnet?.getAttribute("port-group") === "in";
    },
  },
  fenced: {
    truth: () => box('[model-id="read"]').left,
    restrictTranslate: { x: 0, y: 0, width: 300, height: 500 },
  },
};
const { truth, ...options } = chosen(exhibits, () => truth());
const paper = new dia.Paper({
  model: graph,
  width: 800,
  height: 500,
  cellViewNamespace: shapes,
  linkPinning: false,
  defaultLink: () => new shapes.standard.Link(),
  ...options,
});
root.append(paper.el);
graph.addCells([step("read", 100, "right"), step("write", 500, "left")]);
