// Tells the controller when a drag with the pointer has become an HTML5 drag, and what it carries.

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  relay.on("event", "Input.dragIntercepted", ({ data }, session) => {
    if (session) relay.link.emit("drag.intercepted", { sessionId: session.id, data });
  });
}

module.exports = { install };
