// Copies a page's last frame. A screencast does that in the compositor and packs it on a thread of its own,
// where `Page.captureScreenshot` has the page draw again and holds up main. Each is stopped after one frame:
// one that runs on packs every paint, and under load drops the last.

const FORMAT = { format: "jpeg", quality: 85, maxWidth: 1600, maxHeight: 1200 };
const PATIENCE_MS = 2000;

/** @typedef {{data: string, width: number, height: number} | null} Frame */

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {Map<string, {frame: Promise<Frame>, end: (frame: Frame) => void}>} */
  const asked = new Map();
  /** @type {WeakSet<object>} A session has one screencast, and these are in the hands of a user's Playwright. */
  const taken = new WeakSet();

  relay.on("before", "Page.startScreencast", (_params, session) => {
    if (!session) return;
    asked.get(session.id)?.end(null);
    taken.add(session);
  });
  relay.on("before", "Page.stopScreencast", (_params, session) => {
    if (session) taken.delete(session);
  });
  relay.on("event", "Page.screencastVisibilityChanged", (_params, session) => !session || taken.has(session));
  relay.on("event", "Page.screencastFrame", ({ data, metadata }, session) => {
    if (!session) return true;
    asked.get(session.id)?.end({ data, width: metadata.deviceWidth, height: metadata.deviceHeight });
    return taken.has(session);
  });

  /** @param {string} sessionId */
  function ask(sessionId) {
    /** @type {(frame: Frame) => void} */
    let resolve;
    /** @type {Promise<Frame>} */
    const frame = new Promise((given) => {
      resolve = given;
    });
    const end = (/** @type {Frame} */ found) => {
      clearTimeout(timer);
      asked.delete(sessionId);
      relay.post("Page.stopScreencast", {}, sessionId);
      resolve(found);
    };
    const timer = setTimeout(end, PATIENCE_MS, null);
    asked.set(sessionId, { frame, end });
    relay.post("Page.startScreencast", FORMAT, sessionId);
    return frame;
  }

  relay.link.command("recording.frame", ({ sessionId }) => {
    const session = relay.sessions.get(sessionId);
    if (!session || taken.has(session)) return null;
    return asked.get(sessionId)?.frame ?? ask(sessionId);
  });
}

module.exports = { install };
