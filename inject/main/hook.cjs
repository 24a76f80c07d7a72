// Loaded through NODE_OPTIONS into every Node process of a dev command. It acts in Electron's main alone.

const fs = require("node:fs");
const path = require("node:path");

const TICKET_MS = 5000;

/**
 * The controller leaves one ticket for each Electron. Taking it removes the token from the disk
 * before the app's first line.
 * @param {string} file
 */
function takeTicket(file) {
  const pause = new Int32Array(new SharedArrayBuffer(4));
  for (const end = Date.now() + TICKET_MS; Date.now() < end; Atomics.wait(pause, 0, 0, 20)) {
    if (!fs.existsSync(file)) continue;
    const ticket = JSON.parse(fs.readFileSync(file, "utf8"));
    fs.rmSync(file);
    return ticket;
  }
  return undefined;
}

/**
 * Give the app those of its arguments that the command has not handed on.
 * @param {string[]} args
 * @param {Electron.CommandLine} commandLine
 */
function addArguments(args, commandLine) {
  for (const arg of args.filter((one) => !process.argv.includes(one))) {
    process.argv.push(arg);
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (!name) commandLine.appendArgument(arg);
    else if (value === undefined) commandLine.appendSwitch(name);
    else commandLine.appendSwitch(name, value);
  }
}

/** @param {string} file */
function join(file) {
  const ticket = takeTicket(file);
  if (!ticket) return;
  const { app } = require("electron");
  app.commandLine.appendSwitch("remote-debugging-port", "0");
  addArguments(ticket.args, app.commandLine);
  const profile = [...ticket.switches, ...ticket.args].find((flag) => flag.startsWith("--user-data-dir="));
  if (profile) app.setPath("userData", path.resolve(profile.slice(profile.indexOf("=") + 1)));
  require("./index.cjs").start(ticket.address, ticket.agent);
}

/**
 * `require("electron")` works only once Electron's start-up has run, which follows this file in the same
 * tick. It ends by loading a CommonJS entry point at once, or by beginning to import an ES module.
 * @param {() => void} action Runs once, between that start-up and the entry point's first line.
 */
function beforeEntryPoint(action) {
  const load = require.extensions[".js"];
  let done = false;
  const run = () => {
    if (done) return;
    done = true;
    if (require.extensions[".js"] === watch) require.extensions[".js"] = load;
    action();
  };
  /** @type {typeof load} */
  const watch = (module, filename) => {
    // Other modules may be preloaded after this one, while Electron is not there yet.
    if (module.id === ".") run();
    return load(module, filename);
  };
  require.extensions[".js"] = watch;
  process.nextTick(run);
}

const file = process.env.ELECTROSCOPE_TICKET;
const isMain = process.versions.electron && !process.env.ELECTRON_RUN_AS_NODE && process.type === "browser";
if (file && isMain && require("node:worker_threads").isMainThread) beforeEntryPoint(() => join(file));
