// Loaded through NODE_OPTIONS into every Node process of a dev command. It acts in Electron's main alone.

const fs = require("node:fs");
const Module = /** @type {any} */ (require("node:module"));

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

/** @param {string} file */
function join(file) {
  const ticket = takeTicket(file);
  if (!ticket) return;
  const { app } = require("electron");
  app.commandLine.appendSwitch("remote-debugging-port", "0");
  const profile = ticket.switches.find((/** @type {string} */ flag) => flag.startsWith("--user-data-dir="));
  if (profile) app.setPath("userData", profile.slice(profile.indexOf("=") + 1));
  require("./index.cjs").start(ticket.address, ticket.agent);
}

const file = process.env.ELECTROSCOPE_TICKET;
const isMain = process.versions.electron && !process.env.ELECTRON_RUN_AS_NODE && process.type === "browser";
if (file && isMain && require("node:worker_threads").isMainThread) {
  // `require("electron")` works only once Electron's start-up has run. Its last step is to load the
  // app's package.json, be the app CommonJS or an ES module.
  const load = Module._extensions[".json"];
  Module._extensions[".json"] = (/** @type {unknown[]} */ ...args) => {
    Module._extensions[".json"] = load;
    join(file);
    return load(...args);
  };
}
