import { useDragAndDrop } from "fluid-dnd/vue";
import { createApp, h, ref } from "vue";
import { chosen, root, texts } from "../stage.js";

function list(id, names, config) {
  const cards = ref(names);
  // biome-ignore lint/correctness/useHookAtTopLevel: it is a composable of Vue, and no hook
  const [parent] = useDragAndDrop(cards, { droppableGroup: "board", ...config });
  const card = (name, index) => h("div", { id: name, key: name, class: "card", index }, name);
  return () => h("div", { id, ref: parent, class: "column" }, cards.value.map(card));
}

const exhibits = {
  sound: {},
  apart: {
    done: { droppableGroup: "boards" },
  },
  vetted: {
    todo: { isDraggable: (element) => element.classList.contains("task") },
  },
};
const { todo, done } = chosen(exhibits, () => texts("#done .card").split(",").sort().join());
createApp({
  setup() {
    const lists = [list("todo", ["plan", "build"], todo), list("done", ["ship"], done)];
    return () => lists.map((draw) => draw());
  },
}).mount(root);
