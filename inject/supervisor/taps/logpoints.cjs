// Logpoints in windows, their preloads, iframes and workers. The debugger is off until there is one.

const { setTimeout: delay } = require("node:timers/promises");
const { now } = require("../../shared/clock.cjs");
const { Debuggee, merged } = require("../../shared/logpoints/debuggee.cjs");

const ARRIVAL = { eventName: "electroscope:arrival" };
// A sandboxed preload is compiled as a function, before which V8 does not stop as it does before a script.
const PRELOADS = { urlRegex: "#preload$", lineNumber: 0 };
// Other taps use the debugger for a moment, and would then switch it off or end a pause of ours.
const UNDOING = /^Debugger\.(disable|resume|setSkipAllPauses)$/;
const INPUT = /^Input\.(dispatch(Key|Mouse|Touch)Event|insertText)$/;
const INPUT_MS = 3000;

/**
 * @typedef {object} Thread
 * @property {InstanceType<typeof Debuggee>} debuggee
 * @property {(method: string, params?: object) => Promise<any>} send
 * @property {Promise<unknown>} listed
 * @property {Promise<unknown>} input The last that was sent.
 * @property {Promise<unknown>} running Settles once its last pause is over.
 */

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  const { link, toApp } = relay;
  /** @type {Map<string, Thread>} By session. */
  const threads = new Map();
  /** @type {Map<string, Promise<unknown>>} The sessions whose debugger is being switched off. */
  const ending = new Map();
  /** @type {import("../../protocol").Wanted[]} */
  let points = [];
  /** @type {Map<number, (map: unknown) => void>} */
  const mapsAwaited = new Map();
  let mapsAsked = 0;
  let sendingOurs = false;

  relay.toApp = (text) => {
    if (!threads.size || sendingOurs) return toApp(text);
    const { id, method, sessionId } = JSON.parse(text);
    const thread = threads.get(sessionId);
    if (thread && UNDOING.test(method)) relay.fromApp(JSON.stringify({ id, sessionId, result: {} }));
    else if (thread && INPUT.test(method)) inTurn(thread, JSON.parse(text));
    else toApp(text);
  };

  /**
   * Chromium drops the input that reaches a paused page, such as the release after a press with a logpoint.
   * @param {Thread} thread
   * @param {{id: number, method: string, params: object, sessionId: string}} message
   */
  function inTurn(thread, { id, method, params, sessionId }) {
    const answer = (/** @type {object} */ reply) =>
      relay.fromApp(JSON.stringify({ id, sessionId, ...reply }));
    thread.input = Promise.race([thread.input, delay(INPUT_MS, 0, { ref: false })])
      .then(() => thread.running)
      .then(() => thread.send(method, params))
      .then(
        (result) => answer({ result }),
        ({ message, code = -32000 }) => answer({ error: { message, code } }),
      );
  }

  /** @param {import("../../shared/logpoints/debuggee.cjs").Script} script */
  function readMap({ url, sourceMapURL = "" }) {
    const id = ++mapsAsked;
    link.emit("logpoints.mapWanted", { id, url, reference: sourceMapURL });
    link.flush();
    return new Promise((resolve) => mapsAwaited.set(id, resolve));
  }

  /** @param {import("../relay.cjs").Session} session */
  function begin({ id, targetId }) {
    /** @type {Thread["send"]} */
    const send = (method, params) => {
      sendingOurs = true;
      try {
        return relay.send(method, params, id);
      } finally {
        sendingOurs = false;
      }
    };
    const emit = link.emit.bind(link);
    const debuggee = new Debuggee({ send, readMap, emit, origin: { source: "renderer", targetId } });
    // All at once: a new window takes commands before its first document only if they are sent by now.
    const listed = Promise.allSettled([
      send("Debugger.enable"),
      send("Debugger.setSkipAllPauses", { skip: false }),
      send("Debugger.setInstrumentationBreakpoint", { instrumentation: "beforeScriptExecution" }),
      send("Debugger.setBreakpointByUrl", PRELOADS),
    ]);
    const thread = { debuggee, send, listed, input: Promise.resolve(), running: Promise.resolve() };
    threads.set(id, thread);
    return thread;
  }

  /** @param {string} sessionId */
  function end(sessionId) {
    if (!threads.delete(sessionId)) return;
    const disabled = relay.send("Debugger.disable", {}, sessionId).catch(() => {});
    ending.set(sessionId, disabled);
    disabled.then(() => ending.get(sessionId) === disabled && ending.delete(sessionId));
  }

  /**
   * @param {Thread} thread
   * @param {any} pause
   * @param {number} t
   * @returns {import("../../shared/logpoints/debuggee.cjs").Steps}
   */
  function* visit({ debuggee, send }, pause, t) {
    // The script that is about to run has been bound by now.
    if (pause.reason === "instrumentation") return;
    // A new window's first document. A resume would overtake the commands that have waited for it.
    if (pause.reason === "EventListener")
      return void (yield send("DOMDebugger.removeEventListenerBreakpoint", ARRIVAL));
    const isLogpoint = yield* debuggee.paused(pause, t);
    // A `debugger;` statement under a breakpoint whose condition is false does not stop again.
    if (!isLogpoint && !pause.hitBreakpoints?.length)
      yield send("Debugger.setBreakpoint", { location: pause.callFrames[0].location, condition: "false" });
  }

  /**
   * @param {string} method
   * @param {(thread: Thread, params: any) => void} listener
   */
  function onDebugger(method, listener) {
    relay.on("event", method, (params, session) => {
      const thread = threads.get(session?.id ?? "");
      if (thread) listener(thread, params);
      return !thread || !method.startsWith("Debugger.");
    });
  }

  onDebugger("Debugger.scriptParsed", ({ debuggee }, script) => debuggee.run(debuggee.parsed(script)));
  onDebugger("Runtime.executionContextsCleared", ({ debuggee }) => debuggee.run(debuggee.forget()));
  onDebugger("Debugger.paused", (thread, pause) => {
    const t = now();
    thread.running = new Promise((over) => {
      function* steps() {
        try {
          yield* visit(thread, pause, t);
        } finally {
          thread.send("Debugger.resume").then(over, over);
        }
      }
      thread.debuggee.run(steps());
    });
  });
  // A page that has stopped before a script takes `Debugger.resume`, but would never get to `Debugger.disable`.
  relay.on("event", "Debugger.paused", (_pause, session) => {
    if (session && ending.has(session.id) && !threads.has(session.id))
      relay.post("Debugger.resume", {}, session.id);
  });
  relay.on("event", "Target.attachedToTarget", ({ sessionId }) => {
    const session = relay.sessions.get(sessionId);
    if (!points.length || !session) return;
    const { debuggee } = begin(session);
    debuggee.run(debuggee.set(points));
  });
  relay.on("event", "Target.detachedFromTarget", ({ sessionId }) => void threads.delete(sessionId));
  // No tap hears of a DevTools window's pauses.
  relay.on("event", "Page.frameNavigated", (_params, session) => {
    if (session && !relay.sessions.has(session.id)) end(session.id);
  });

  link.command("logpoints.map", ({ id, map }) => {
    mapsAwaited.get(id)?.(map);
    mapsAwaited.delete(id);
  });
  link.command("logpoints.set", async (given) => {
    points = merged(points, given.points);
    if (!points.length) return [...threads.keys()].forEach(end);
    const binding = [...relay.sessions.values()].map(async (session) => {
      const { debuggee, listed } = threads.get(session.id) ?? begin(session);
      await listed;
      await new Promise((bound) => {
        function* steps() {
          try {
            yield* debuggee.set(points);
          } finally {
            bound(undefined);
          }
        }
        debuggee.run(steps());
      });
    });
    await Promise.all(binding);
  });
}

module.exports = { install };
