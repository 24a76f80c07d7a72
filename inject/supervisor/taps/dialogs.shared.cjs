// Lets a user who holds one of Playwright's pages hear of its dialogs and downloads, and answer.

// How long a listener has to answer a dialog that has closed by other means, before the next is told of.
const LISTENER_MS = 1000;

/** @typedef {{type: string, answered: Promise<void>, settle: () => void}} Told */

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  /** @type {(method: string, params: unknown, sessionId?: string) => void} */
  const tell = (method, params, sessionId) =>
    relay.toPlaywright(JSON.stringify({ method, params, sessionId }));
  /** @type {WeakMap<object, Told>} Playwright's answer does not say which dialog it is for. */
  const told = new WeakMap();
  /** @type {WeakMap<object, Promise<unknown>>} */
  const turns = new WeakMap();
  /** @type {(session: object, step: () => unknown) => void} */
  const inTurn = (session, step) => turns.set(session, Promise.resolve(turns.get(session)).then(step));

  relay.on("event", "Page.javascriptDialogOpening", (params, session) => {
    if (!relay.shared || !session) return;
    inTurn(session, async () => {
      const waited = new Promise((resolve) => setTimeout(resolve, LISTENER_MS));
      await Promise.race([told.get(session)?.answered, waited]);
      let settle = () => {};
      /** @type {Promise<void>} */
      const answered = new Promise((resolve) => {
        settle = resolve;
      });
      told.set(session, { type: params.type, answered, settle });
      tell("Page.javascriptDialogOpening", params, session.id);
    });
  });
  relay.on("event", "Page.javascriptDialogClosed", (params, session) => {
    if (relay.shared && session)
      inTurn(session, () => tell("Page.javascriptDialogClosed", params, session.id));
  });
  // Electron's own box goes with a page's dialog, so the controller answers, as it does for a tool.
  relay.on("before", "Page.handleJavaScriptDialog", ({ accept, promptText }, session, id) => {
    const dialog = session && told.get(session);
    if (!dialog) return true;
    dialog.settle();
    relay.link.emit("page.dialog_answered", {
      targetId: session.targetId,
      type: dialog.type,
      accept,
      text: promptText,
    });
    relay.toPlaywright(JSON.stringify({ id, sessionId: session.id, result: {} }));
    return false;
  });

  relay.link.command("download.began", ({ targetId, guid, url, filename }) =>
    tell("Browser.downloadWillBegin", { frameId: targetId, guid, url, suggestedFilename: filename }),
  );
  relay.link.command("download.ended", ({ guid, saved }) =>
    tell("Browser.downloadProgress", { guid, state: saved ? "completed" : "canceled" }),
  );
}

module.exports = { install };
