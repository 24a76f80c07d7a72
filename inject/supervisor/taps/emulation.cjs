// Puts the scene in force in every page and worker, a new one before its first script.

const { emulatedClock } = require("../../shared/emulated-clock.cjs");
const { PAGE_AGENT } = require("../relay.cjs");

/** @typedef {import("../../protocol").Scene} Scene */
/** @typedef {import("../relay.cjs").Session} Session */

// A page that is stuck, or held by a dialog, takes the scene when it wakes.
const PATIENCE_MS = 2000;
const PRELOAD_WORLD = "Electron Isolated Context";
const CLOCK = 'globalThis[Symbol.for("electroscope.clock")]';

/** @param {Scene} scene */
function mediaOf({ colorScheme, reducedMotion }) {
  const motion = reducedMotion === undefined ? "" : reducedMotion ? "reduce" : "no-preference";
  return [
    { name: "prefers-color-scheme", value: colorScheme ?? "" },
    { name: "prefers-reduced-motion", value: motion },
  ];
}

/** @type {Record<string, (scene: Scene) => object>} Each command's parameters. Chromium undoes them on detaching. */
const OVERRIDES = {
  "Network.emulateNetworkConditions": ({ offline = false, latencyMs = 0 }) => ({
    offline,
    latency: latencyMs,
    downloadThroughput: -1,
    uploadThroughput: -1,
  }),
  "Emulation.setEmulatedMedia": (scene) => ({ features: mediaOf(scene) }),
  // One session holds the zone for its whole renderer, and the others there are refused.
  "Emulation.setTimezoneOverride": ({ timezone = "" }) => ({ timezoneId: timezone }),
  "Emulation.setCPUThrottlingRate": ({ cpuSlowdown = 1 }) => ({ rate: cpuSlowdown }),
};

/** @param {Scene} scene */
const clockScript = ({ clockOffset }) =>
  clockOffset === undefined
    ? `${CLOCK}?.stop()`
    : `(${emulatedClock})().set(${clockOffset})\n//# sourceURL=electroscope:clock`;

/**
 * @param {import("../relay.cjs").Relay} relay
 * @returns {() => Promise<unknown>} What must be done before we let go of an app that lives on.
 */
function install(relay) {
  /** @type {Scene} */
  let scene = {};
  /** @type {WeakMap<Session, Set<number>>} The contexts in which the app's code runs. */
  const contexts = new WeakMap();
  /** @type {WeakMap<Session, Promise<any>>} What gives each later document the clock. */
  const scripts = new WeakMap();

  /** @type {(session: Session, method: string, params?: object) => Promise<any>} Workers lack some, and targets go. */
  const send = (session, method, params) => relay.send(method, params, session.id).catch(() => undefined);

  /**
   * @param {Session} session
   * @param {string} expression
   */
  const evaluateInAll = (session, expression) =>
    Promise.all(
      [...(contexts.get(session) ?? [])].map((contextId) =>
        send(session, "Runtime.evaluate", { expression, contextId, awaitPromise: true, silent: true }),
      ),
    );

  /**
   * @param {Session} session
   * @param {Scene} old
   * @param {string[]} [methods]
   */
  const override = (session, old, methods = Object.keys(OVERRIDES)) =>
    Promise.all(
      methods.map((method) => {
        const [was, is] = [old, scene].map((one) => OVERRIDES[method]?.(one));
        return JSON.stringify(was) === JSON.stringify(is) ? undefined : send(session, method, is);
      }),
    );

  /** @param {Session} session */
  async function setClock(session) {
    const earlier = scripts.get(session);
    const source = clockScript(scene);
    if (scene.clockOffset === undefined) scripts.delete(session);
    else scripts.set(session, send(session, "Page.addScriptToEvaluateOnNewDocument", { source }));
    const added = await earlier;
    if (added) await send(session, "Page.removeScriptToEvaluateOnNewDocument", added);
    await scripts.get(session);
    await evaluateInAll(session, clockScript(scene));
  }

  /**
   * @template T
   * @param {(session: Session) => Promise<T>} work
   * @returns {Promise<(T | undefined)[]>} Of the sessions that have a document. Nothing of one that is late.
   */
  function inAll(work) {
    /** @type {Promise<undefined>} */
    const late = new Promise((resolve) => setTimeout(() => resolve(undefined), PATIENCE_MS).unref());
    return Promise.all(
      [...relay.sessions.values()].flatMap((session) => {
        const done = work(session);
        return contexts.get(session)?.size ? [Promise.race([done, late])] : [];
      }),
    );
  }

  /** @param {Scene} next */
  async function stage(next) {
    const old = scene;
    scene = next;
    const taken = await inAll((session) =>
      Promise.all([override(session, old), old.clockOffset !== scene.clockOffset && setClock(session)]),
    );
    return { busy: taken.filter((one) => !one).length };
  }

  relay.link.command("emulation.set", ({ scene: next }) => stage(next));
  relay.link.command("emulation.advance", async ({ ms }) => {
    const expression = `${PAGE_AGENT}?.run("emulation.adopt", "{}"), ${CLOCK}?.advance(${ms})`;
    const answers = await inAll((session) => evaluateInAll(session, expression));
    return answers.flat().reduce((sum, answer) => sum + (Math.trunc(answer?.result.value) || 0), 0);
  });

  relay.on("after", "Runtime.enable", (_params, session) => {
    if (!session) return;
    override(session, {});
    if (scene.clockOffset === undefined) return;
    if (session.type.endsWith("worker"))
      send(session, "Runtime.evaluate", { expression: clockScript(scene) });
    else setClock(session);
  });
  // Playwright's own first commands come after ours, and would undo them.
  relay.on("after", "Emulation.setEmulatedMedia", ({ media }, session) => {
    const features = mediaOf(scene);
    if (session && features.some(({ value }) => value))
      send(session, "Emulation.setEmulatedMedia", { media, features });
  });
  relay.on("after", "Network.enable", (_params, session) => {
    if (session) override(session, {}, ["Network.emulateNetworkConditions"]);
  });
  // The page that held its renderer's zone may have left it.
  for (const method of ["Target.detachedFromTarget", "Page.frameNavigated"]) {
    relay.on("event", method, () => {
      for (const session of scene.timezone ? relay.sessions.values() : [])
        override(session, {}, ["Emulation.setTimezoneOverride"]);
    });
  }

  relay.on("event", "Runtime.executionContextCreated", ({ context: { id, name, auxData } }, session) => {
    if (!session || !(name === PRELOAD_WORLD || auxData?.isDefault || session.type.endsWith("worker")))
      return;
    contexts.set(session, (contexts.get(session) ?? new Set()).add(id));
    if (name === PRELOAD_WORLD && scene.clockOffset !== undefined)
      send(session, "Runtime.evaluate", { expression: clockScript(scene), contextId: id });
  });
  relay.on("event", "Runtime.executionContextDestroyed", ({ executionContextId }, session) => {
    if (session) contexts.get(session)?.delete(executionContextId);
  });
  for (const method of ["Runtime.executionContextsCleared", "Inspector.targetCrashed"])
    relay.on("event", method, (_params, session) => void (session && contexts.delete(session)));

  return async () => Object.keys(scene).length && stage({});
}

module.exports = { install };
