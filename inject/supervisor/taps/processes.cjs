// Knows the workers of pages.

const { nameWorker, workerName } = require("../workers.cjs");

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  relay.on("event", "Target.attachedToTarget", ({ sessionId, targetInfo }) => {
    const session = relay.sessions.get(sessionId);
    if (session?.type.endsWith("worker")) nameWorker(session, targetInfo.title);
  });
  relay.link.command("processes.workers", () =>
    [...relay.sessions.values()].flatMap((session) => {
      const name = workerName(session);
      return name ? [{ name, type: session.type, page: session.targetId }] : [];
    }),
  );
}

module.exports = { install };
