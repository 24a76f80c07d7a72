import LogicFlow from "@logicflow/core";
import "@logicflow/core/es/index.css";
import { chosen, root } from "../stage.js";

function approval(options) {
  const flow = new LogicFlow({ container: root, ...options });
  flow.render({
    nodes: [
      { id: "request", type: "rect", x: 200, y: 200 },
      { id: "review", type: "rect", x: 600, y: 200 },
    ],
  });
  return flow;
}

const exhibits = {
  sound: () => approval(),
  silent: () => approval({ isSilentMode: true }),
  ruled() {
    const flow = approval();
    flow.graphModel.addNodeMoveRules((node) => node.properties.editable === true);
    return flow;
  },
};
const flow = chosen(exhibits, () => flow.getNodeModelById("request").x)();
