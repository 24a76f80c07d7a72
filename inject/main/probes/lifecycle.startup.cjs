// Makes our start look like a normal one, and holds `ready` until the controller can see windows.

const inspector = require("node:inspector");
const { app } = require("electron");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  const { early, flags } = agent.options;
  agent.command("release", () => null);
  if (!early) return;
  for (const list of [process.argv, process.execArgv]) {
    for (const flag of flags) if (list.includes(flag)) list.splice(list.indexOf(flag), 1);
  }
  if (flags.some((flag) => flag.startsWith("--inspect"))) {
    setImmediate(() => inspector.close());
    freeWorkers();
  }
  holdReady(agent);
}

/** A worker thread inherits --inspect-brk unless it is given options, and would wait for ever. */
function freeWorkers() {
  const threads = require("node:worker_threads");
  threads.Worker = new Proxy(threads.Worker, {
    construct: (target, [file, options], subclass) =>
      Reflect.construct(target, [file, { ...options, execArgv: options?.execArgv ?? [] }], subclass),
  });
  require("node:module").syncBuiltinESMExports();
}

/** @param {import("../agent.cjs").Agent} agent */
function holdReady(agent) {
  /** @type {(() => void)[] | null} The `ready` event and all that followed it, in order. */
  let held = null;
  let released = false;
  /** @type {() => void} */
  let resolve = () => {};
  const ready = new Promise((done) => {
    resolve = () => done(undefined);
  });
  const restore = [
    agent.wrap(app, "emit", (emit, receiver, args) => {
      if (args[0] === "ready") {
        agent.emit("ready");
        if (released) open();
        else held = [];
      }
      // Events that ask a question, such as "before-quit", cannot wait.
      const waits = held && /^(ready|activate|second-instance|open-file|open-url)$/.test(args[0]);
      if (!waits) return Reflect.apply(emit, receiver, args);
      held?.push(() => Reflect.apply(emit, receiver, args));
      return true;
    }),
    agent.wrap(app, "isReady", (isReady, receiver) => !held && isReady.call(receiver)),
    agent.wrap(app, "whenReady", () => ready),
  ];

  function open() {
    const events = held ?? [];
    held = null;
    for (const undo of restore) undo();
    resolve();
    for (const emit of events) emit();
  }

  function release() {
    released = true;
    // From a task of its own, so that a listener's exception is the app's uncaught error, as usual.
    if (held) setImmediate(open);
  }

  agent.command("release", release);
  agent.onDetach(() => {
    release();
    app.whenReady().then(resolve);
  });
}

module.exports = { install };
