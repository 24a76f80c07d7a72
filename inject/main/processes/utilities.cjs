// Loads an agent into each utility that this process starts, and reports its end.
// A utility is a utility process, a child that runs on Electron's own Node, or a worker thread.

const { ChildProcess } = require("node:child_process");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const threads = require("node:worker_threads");
const { scratchOf } = require("../../shared/standing.cjs");
const { BACKGROUND } = require("../../shared/trail.cjs");
const cause = require("../effects/cause.cjs");
const { muted, pipedStreams } = require("../probes/console.cjs");
const { give, watchSending } = require("./messages.cjs");

/** @typedef {import("../../utility/agent.cjs").AnyAgent} Agent */
/** @typedef {import("../../utility/agent.cjs").Ticket} Ticket */

const ENTRY = path.join(__dirname, "..", "..", "utility", "index.cjs");
const REQUIRE = `--require=${ENTRY}`;
const TICKET = "ELECTROSCOPE_UTILITY";
const TAKES_VALUE = /^(-r|-C|--require|--import|--(experimental-)?loader|--conditions|--title|--env-file)$/;
const EVALUATES = /^(-e|-p|-pe|--eval|--print)($|=)/;
/** Under Node's permission model, our files could not be read. */
const CONFINED = /^--(experimental-)?permission$/;
const ASKS_TO_END = ["SIGTERM", "SIGINT", "SIGHUP"];

let count = 0;

/** @param {string} file */
function nameOf(file) {
  const name = path.basename(file);
  return /^(index|main)(\.\w+)?$/.test(name) ? `${path.basename(path.dirname(file))}/${name}` : name;
}

/** @param {string[]} args Node's, without the executable. */
function scriptIn(args) {
  const at = args.findIndex(
    (arg, index) => EVALUATES.test(arg) || !(arg.startsWith("-") || TAKES_VALUE.test(args[index - 1] ?? "")),
  );
  const found = args[at];
  return found && !found.startsWith("-") ? nameOf(found) : "eval";
}

/**
 * @param {Agent} agent
 * @param {import("../../protocol").Utility["kind"]} kind
 * @param {string} name
 * @param {any} stdio As given to `spawn` or `fork`.
 * @returns {Ticket}
 */
function ticketFor(agent, kind, name, stdio) {
  const { mark, preload } = agent.options;
  const { port, token } = agent.ticket?.address ?? /** @type {any} */ (agent.options).utilities;
  const id = `${process.pid}-${threads.threadId}-${++count}`;
  const own = pipedStreams(agent);
  /** @param {1 | 2} fd */
  const isPiped = (fd) => {
    const given = Array.isArray(stdio) ? stdio[fd] : stdio;
    const shared = given === "inherit" ? fd : (given?.fd ?? given);
    return (shared === 1 && own.stdout) || (shared === 2 && own.stderr);
  };
  return {
    address: { port, token, spool: path.join(scratchOf(agent.options), `utility-${id}.events`) },
    utility: { id, kind, name: name.slice(0, 200) },
    ofMain: !agent.ticket,
    mark,
    preload,
    piped: { stdout: isPiped(1), stderr: isPiped(2) },
  };
}

/**
 * A command line and an environment can be read by other programs, so they get only this file's name.
 * @param {Ticket} ticket
 */
function leave(ticket) {
  const file = path.join(scratchOf(ticket), `utility-${ticket.utility.id}.ticket`);
  cause.within(BACKGROUND, () => writeFileSync(file, JSON.stringify(ticket), { mode: 0o600 }));
  return file;
}

/**
 * @param {Agent} agent
 * @param {Ticket} ticket
 * @param {any} handle What the app holds of the utility.
 * @param {string} stop The method by which the app ends it.
 */
function follow(agent, { utility }, handle, stop) {
  let asked = false;
  agent.emit("utility.started", { utility });
  agent.flush();
  const end = agent.guard((/** @type {any[]} */ ...[code, signal]) => {
    const fate = { code, signal: signal ?? undefined, asked: asked || ASKS_TO_END.includes(signal) };
    agent.emit("utility.ended", { utility, ...fate });
    agent.flush();
  });
  agent.wrap(handle, stop, (method, receiver, args) => {
    asked ||= args[0] !== 0;
    return Reflect.apply(method, receiver, args);
  });
  // No listener, which the app could count or remove.
  agent.wrap(handle, "emit", (emit, receiver, args) => {
    if (args[0] === "exit") end(args[1], args[2]);
    return Reflect.apply(emit, receiver, args);
  });
}

/**
 * @param {Agent} agent
 * @param {typeof Electron.UtilityProcess} utilityProcess
 */
function watchUtilityProcesses(agent, utilityProcess) {
  const prepare = agent.guard((/** @type {any[]} */ ...[entry, given, more]) => {
    const [args, options] = Array.isArray(given) || !given ? [given ?? [], more] : [[], given];
    if (!entry || typeof entry !== "string" || typeof (options ?? {}) !== "object") return undefined;
    const name = String(options?.serviceName || nameOf(entry));
    const ticket = ticketFor(agent, "utility", name, options?.stdio ?? "inherit");
    return { ticket, args: [ENTRY, [leave(ticket), entry, ...args], options] };
  });
  const watch = agent.guard((/** @type {Ticket} */ ticket, /** @type {Electron.UtilityProcess} */ child) => {
    const to = ticket.utility;
    follow(agent, ticket, child, "kill");
    let given = 0;
    watchSending(agent, child, "postMessage", { direction: "to_utility", to }, (ports) => {
      for (const port of ports) give(agent, port, { holder: to, alias: `${to.id}#${++given}` });
    });
  });
  agent.wrap(utilityProcess, "fork", (fork, receiver, args) => {
    const ours = prepare(...args);
    const child = Reflect.apply(fork, receiver, ours?.args ?? args);
    if (ours) watch(ours.ticket, child);
    return child;
  });
}

/** @param {Agent} agent */
function watchChildren(agent) {
  const electrons = [process.execPath, /** @type {any} */ (process).helperExecPath];
  const prepare = agent.guard((/** @type {any} */ options) => {
    const { file, args, envPairs, stdio, uid, gid } = options;
    const asNode = envPairs?.some((/** @type {string} */ pair) => /^ELECTRON_RUN_AS_NODE=./.test(pair));
    if (!asNode || !electrons.includes(file) || (uid ?? gid ?? null) !== null) return undefined;
    const [first, ...rest] = args;
    if (rest.some((/** @type {string} */ arg) => CONFINED.test(arg))) return undefined;
    const ticket = ticketFor(agent, "child", scriptIn(rest), stdio);
    const variables = [...envPairs, `${TICKET}=${leave(ticket)}`];
    return { ticket, options: { ...options, args: [first, REQUIRE, ...rest], envPairs: variables } };
  });
  const watch = agent.guard((/** @type {Ticket} */ ticket, /** @type {any} */ child) => {
    if (!child.pid) return;
    follow(agent, ticket, child, "kill");
    if (child.send) watchSending(agent, child, "send", { direction: "to_utility", to: ticket.utility });
  });
  // `fork`, `spawn`, `execFile` and `cluster` all end here, however they were imported.
  agent.wrap(ChildProcess.prototype, "spawn", (spawn, child, args) => {
    const ours = prepare(args[0]);
    if (!ours) return Reflect.apply(spawn, child, args);
    const result = spawn.call(child, ours.options);
    child.spawnargs = args[0].args;
    watch(ours.ticket, child);
    return result;
  });
}

/**
 * @param {Agent} agent
 * @param {() => void} onWorker
 */
function watchWorkers(agent, onWorker) {
  const prepare = agent.guard((/** @type {any} */ file, /** @type {any} */ options) => {
    const flags = options?.execArgv ?? process.execArgv;
    if (!agent.attached || !file || !Array.isArray(flags)) return undefined;
    const inline = options?.eval || file.protocol === "data:";
    const name = options?.name || (inline ? "worker" : nameOf(String(file.pathname ?? file)));
    return { ticket: ticketFor(agent, "worker", String(name), "pipe"), execArgv: [REQUIRE, ...flags] };
  });
  const watch = agent.guard((/** @type {any[]} */ ...[ticket, worker, options]) => {
    follow(agent, ticket, worker, "terminate");
    watchSending(agent, worker, "postMessage", { direction: "to_utility", to: ticket.utility });
    // Node passes a worker's output on to ours. Its own agent has reported that.
    for (const type of ["stdout", "stderr"].filter((one) => !options?.[one]))
      agent.wrap(worker[type], "emit", (emit, stream, args) =>
        muted(() => Reflect.apply(emit, stream, args)),
      );
    onWorker();
  });
  threads.Worker = new Proxy(threads.Worker, {
    construct(target, args, subclass) {
      const [file, options] = args;
      const ours = prepare(file, options);
      if (!ours) return Reflect.construct(target, args, subclass);
      let worker;
      try {
        threads.setEnvironmentData(TICKET, ours.ticket);
        worker = Reflect.construct(target, [file, { ...options, execArgv: ours.execArgv }], subclass);
      } catch (error) {
        // A flag such as --max-old-space-size can be inherited, but not given.
        if (/** @type {any} */ (error)?.code !== "ERR_WORKER_INVALID_EXEC_ARGV" || options?.execArgv)
          throw error;
        const execArgv = ours.execArgv.filter((flag) => !refusedIn(error).includes(flag));
        worker = Reflect.construct(target, [file, { ...options, execArgv }], subclass);
      } finally {
        threads.setEnvironmentData(TICKET, /** @type {any} */ (undefined));
      }
      watch(ours.ticket, worker, options);
      return worker;
    },
  });
  require("node:module").syncBuiltinESMExports();
}

/** @param {unknown} error Node's, which lists the flags that hold for the whole process anyway. */
const refusedIn = (error) => String(error).split(/: |, /);

module.exports = { watchChildren, watchUtilityProcesses, watchWorkers };
