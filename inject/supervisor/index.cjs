// The process that Playwright starts as its "browser". It runs or attaches to Electron, relays
// CDP between the two, and ends the app when either Playwright or the controller goes away.

const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { Link } = require("../shared/link.cjs");
const { startChild } = require("./child.cjs");
const { Pipe } = require("./pipe.cjs");
const { Relay } = require("./relay.cjs");
const { attachRemote } = require("./remote.cjs");

/**
 * @typedef {object} Config
 * @property {import("../shared/link.cjs").Address} address
 * @property {string} pageScript The page agent, run in every frame before its first script.
 * @property {string} workerScript The same for workers.
 * @property {import("../main/agent.cjs").Options} agent
 * @property {import("./child.cjs").Launch} [launch]
 * @property {import("./remote.cjs").Remote} [remote]
 */

/**
 * Electron's end of the relay.
 * @typedef {object} Upstream
 * @property {(text: string) => void} send
 * @property {() => void} stop Ends a launched app; lets go of an attached one.
 */

// The token is in this file, not in argv or the environment, which the app's children could read.
const configFile = String(process.argv[2]);
/** @type {Config} */
const config = JSON.parse(fs.readFileSync(configFile, "utf8"));
fs.rmSync(configFile);

/** @type {(() => Promise<unknown>)[]} What taps have done to pages that detaching would not undo. */
const undoings = [];
/** @type {Promise<unknown> | undefined} */
let undone;
async function stop() {
  if (config.remote) {
    undone ??= Promise.allSettled(undoings.map((undo) => undo()));
    await undone;
  }
  upstream.stop();
}
const link = new Link(config.address, "relay", stop);
const playwright = new Pipe(
  new net.Socket({ fd: 3, writable: false }),
  new net.Socket({ fd: 4, readable: false }),
  (text) => relay.fromPlaywright(text),
  stop,
);
const relay = new Relay(
  config,
  link,
  (text) => playwright.send(text),
  (text) => upstream.send(text),
  stop,
);
for (const name of fs.readdirSync(path.join(__dirname, "taps")).sort()) {
  relay.attempt(path.parse(name).name, () => {
    const undo = require(`./taps/${name}`).install(relay);
    if (undo) undoings.push(undo);
  });
}

/** @param {() => void} exit Runs once the controller has the last events, or is gone. */
function finish(exit) {
  link.flush();
  const { tcp } = link.socket;
  if (tcp.destroyed) return exit();
  // The controller closes the link when it has read "exit".
  tcp.on("close", exit);
  setTimeout(exit, 3000);
}

/** @type {Upstream} */
const upstream = (config.launch ? startChild : attachRemote)(
  config,
  link,
  (text) => relay.fromApp(text),
  finish,
);
link.command("stop", stop);
link.emit("supervisor", { pid: process.pid });

for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, stop);
process.on("uncaughtException", (error) =>
  link.emit("fault", { where: "supervisor", error: String(error.stack) }),
);
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});
