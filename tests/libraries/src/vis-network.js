import { Network } from "vis-network/standalone";
import { chosen, root } from "../stage.js";

let network;
function hosts(gateway, options) {
  const nodes = [
    { id: "gateway", label: "Gateway", shape: "box", margin: 16, x: 0, y: 0, ...gateway },
    { id: "printer", label: "Printer", shape: "box", margin: 16, x: -200, y: 150 },
  ];
  const edges = [{ from: "gateway", to: "printer" }];
  network = new Network(root, { nodes, edges }, { physics: false, edges: { smooth: false }, ...options });
  network.once("afterDrawing", () => network.moveTo({ position: { x: 0, y: 0 }, scale: 1 }));
}

const exhibits = {
  sound: () => hosts(),
  anchored: () => hosts({ fixed: { x: true, y: false } }),
  viewer: () => hosts({}, { interaction: { dragNodes: false, dragView: false } }),
};
chosen(exhibits, () => network.getPosition("gateway").x)();
