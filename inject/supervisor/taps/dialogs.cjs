// Reports a page's dialogs, file choosers and notifications.

// The page agent takes this binding out of the page's globals.
const NOTIFIED = "electroscopeNotified";

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  const { link } = relay;
  /** @type {WeakMap<object, import("../../protocol").Leaving>} How it last tried to leave its document. */
  const attempts = new WeakMap();
  /** @type {import("../relay.cjs").Listener} */
  const noteAttempt = ({ frameId, url, reason, navigationType }, session) => {
    if (!session || frameId !== session.targetId) return;
    const cause = reason ?? navigationType;
    // The browser tells of a form's navigation a second time, as an ordinary one.
    if (!reason && attempts.get(session)?.by === "form" && attempts.get(session)?.url === url) return;
    if (/sameDocument/i.test(cause)) attempts.delete(session);
    else
      attempts.set(session, {
        by: /^reload/.test(cause) ? "reload" : /Post/.test(cause) ? "form" : "address",
        url,
      });
  };
  relay.on("event", "Page.frameRequestedNavigation", noteAttempt);
  relay.on("event", "Page.frameStartedNavigating", noteAttempt);
  relay.on("event", "Page.frameNavigated", ({ frame }, session) => {
    if (session && !frame.parentId) attempts.delete(session);
  });

  relay.on("event", "Page.javascriptDialogOpening", ({ type, message }, session) => {
    if (!session) return false;
    const attempt = attempts.get(session);
    attempts.delete(session);
    link.emit("page.dialog", { targetId: session.targetId, sessionId: session.id, type, message, attempt });
    link.flush();
    return false;
  });
  relay.on("event", "Page.javascriptDialogClosed", ({ result }, session) => {
    link.emit("page.dialog_closed", { targetId: session?.targetId, accepted: result });
    return false;
  });

  relay.on("after", "Page.enable", (_params, session) => {
    if (session) relay.post("Page.setInterceptFileChooserDialog", { enabled: true }, session.id);
  });
  relay.on("event", "Page.fileChooserOpened", ({ mode, backendNodeId }, session) => {
    const several = mode === "selectMultiple";
    if (!session) return;
    link.emit("page.chooser", {
      targetId: session.targetId,
      sessionId: session.id,
      several,
      backendNodeId,
    });
  });

  relay.on("before", "Runtime.enable", (_params, session) => {
    if (session?.type === "page" || session?.type === "iframe") {
      relay.post("Runtime.addBinding", { name: NOTIFIED }, session.id);
    }
  });
  relay.on("event", "Runtime.bindingCalled", ({ name, payload, executionContextId: contextId }, session) => {
    if (name !== NOTIFIED) return true;
    const [what, title, ...body] = payload.split("\0");
    if (what === "close") {
      if (session) attempts.set(session, { by: "close", url: "" });
      return false;
    }
    if (what === "print" && session) {
      link.emit("page.print", {
        targetId: session.targetId,
        sessionId: session.id,
        contextId,
        message: title,
      });
      link.flush();
      return false;
    }
    const notification = { type: "notification", title, message: body.join("\0") };
    link.emit("dialog", { targetId: session?.targetId, ...notification, state: "reported" }, "dialog");
    return false;
  });
}

module.exports = { install };
