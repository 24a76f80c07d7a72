import { useState } from "react";
import { ListBox, ListBoxItem, useDragAndDrop } from "react-aria-components";
import { createRoot } from "react-dom/client";
import { chosen, root, texts } from "../stage.js";

const TASKS = [
  { id: "plan", name: "Plan", list: "todo" },
  { id: "build", name: "Build", list: "todo" },
  { id: "ship", name: "Ship", list: "done" },
];

function List({ name, tasks, ...options }) {
  const { dragAndDropHooks } = useDragAndDrop({
    getItems: (keys) => [...keys].map((key) => ({ "app/task": key })),
    ...options,
  });
  const items = tasks.filter((task) => task.list === name);
  return (
    <ListBox className="column" aria-label={name} items={items} dragAndDropHooks={dragAndDropHooks}>
      {(task) => <ListBoxItem className="card">{task.name}</ListBoxItem>}
    </ListBox>
  );
}

function Board({ exhibit }) {
  const [tasks, setTasks] = useState(TASKS);
  const finish = async ({ items }) => {
    const id = await items[0].getText("app/task");
    setTasks((all) => all.map((task) => (task.id === id ? { ...task, list: "done" } : task)));
  };
  const finishAll = async ({ items }) => {
    const ids = await Promise.all(items.map((item) => item.getData("app/task")));
    setTasks((all) => all.map((task) => (ids.includes(task.id) ? { ...task, list: "done" } : task)));
  };
  const done = {
    sound: <List name="done" tasks={tasks} acceptedDragTypes={["app/task"]} onRootDrop={finish} />,
    mistyped: <List name="done" tasks={tasks} acceptedDragTypes={["app/tasks"]} onRootDrop={finish} />,
    throws: <List name="done" tasks={tasks} acceptedDragTypes={["app/task"]} onRootDrop={finishAll} />,
  };
  return (
    <>
      <List name="todo" tasks={tasks} />
      {done[exhibit]}
    </>
  );
}

const exhibits = { sound: "sound", mistyped: "mistyped", throws: "throws" };
createRoot(root).render(
  <Board exhibit={chosen(exhibits, () => texts('[aria-label="done"] .card') || undefined)} />,
);
