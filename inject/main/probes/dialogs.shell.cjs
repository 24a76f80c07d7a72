// Reports what the app hands to the desktop: links, files and notifications.

const electron = require("electron");
const { eachMethodOwner } = require("../classes.cjs");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const results = {
    openExternal: () => Promise.resolve(),
    openPath: () => Promise.resolve(""),
    showItemInFolder: () => undefined,
  };
  for (const [type, result] of Object.entries(results)) {
    // Not passed on: a browser or a file manager would open over the app, and outlive it.
    agent.attempt(`dialogs.${type}`, () =>
      agent.wrap(electron.shell, type, (original, receiver, args) => {
        if (typeof args[0] !== "string") return Reflect.apply(original, receiver, args);
        agent.emit("dialog", { type, message: args[0], state: "reported" }, "dialog");
        return result();
      }),
    );
  }

  const report = agent.guard((/** @type {Electron.Notification} */ { title, body }) =>
    agent.emit("dialog", { type: "notification", title, message: body, state: "reported" }, "dialog"),
  );
  agent.attempt("dialogs.notifications", () =>
    eachMethodOwner(agent, "Notification", "show", (owner) =>
      agent.wrap(owner, "show", (show, receiver, args) => {
        report(receiver);
        return Reflect.apply(show, receiver, args);
      }),
    ),
  );
}

module.exports = { install };
