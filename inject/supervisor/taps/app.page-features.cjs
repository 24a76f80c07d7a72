// Reports the page features that could not be installed.

// The page agent takes this binding out of the page's globals.
const FAILED = "electroscopeFailed";

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  relay.on("before", "Runtime.enable", (_params, session) => {
    if (session?.type === "page" || session?.type === "iframe")
      relay.post("Runtime.addBinding", { name: FAILED }, session.id);
  });
  relay.on("event", "Runtime.bindingCalled", ({ name, payload }, session) => {
    if (name !== FAILED) return true;
    const [, what, why = ""] = /^([\w.]{1,30}) (.{0,500})/.exec(payload) ?? [];
    if (what) relay.blind(what, why, session?.targetId);
    return false;
  });
}

module.exports = { install };
