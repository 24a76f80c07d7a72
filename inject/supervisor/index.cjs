// The process that Playwright starts as its "browser". It runs or attaches to Electron, relays
// CDP between the two, and ends the app when either Playwright or the controller goes away.
// It starts ahead of need, and waits for the controller's `start`.

const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { Link } = require("../shared/link.cjs");
const { startChild } = require("./child.cjs");
const { Pipe } = require("./pipe.cjs");
const { Relay } = require("./relay.cjs");
const { attachRemote } = require("./remote.cjs");

/**
 * The file has the first four. `start` adds the rest, and makes `address` the main agent's.
 * @typedef {object} Config
 * @property {import("../shared/link.cjs").Address} address
 * @property {string} scratch The app's temporary folder.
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

// If the controller was killed, the news of that may come after Playwright's.
const LINK_MS = 200;

// The token is in this file, not in argv or the environment, which the app's children could read.
const configFile = String(process.argv[2]);
/** @type {Config} */
const config = JSON.parse(fs.readFileSync(configFile, "utf8"));
fs.rmSync(configFile);

/** @type {(() => Promise<unknown>)[]} What taps have done to pages that detaching would not undo. */
const undoings = [];
/** @type {Promise<unknown> | undefined} */
let undone;
/** @type {Upstream | undefined} */
let upstream;
/** @type {string[]} What Playwright has said before there was an app to hear it. */
const early = [];

async function stop() {
  if (!upstream) return void setTimeout(process.exit, LINK_MS);
  if (config.remote) {
    undone ??= Promise.allSettled(undoings.map((undo) => undo()));
    await undone;
  }
  upstream.stop();
}
const link = new Link(config.address, "relay", () => {
  // A controller that was killed while it had no app leaves nothing behind.
  if (!upstream) fs.rmSync(config.scratch, { recursive: true, force: true });
  stop();
});
const playwright = new Pipe(
  new net.Socket({ fd: 3, writable: false }),
  new net.Socket({ fd: 4, readable: false }),
  (text) => (upstream ? relay.fromPlaywright(text) : early.push(text)),
  stop,
);
const relay = new Relay(
  config,
  link,
  (text) => playwright.send(text),
  (text) => upstream?.send(text),
  stop,
);
/** @type {Map<string, {install: (relay: Relay) => (() => Promise<unknown>) | undefined}>} */
const taps = new Map();
for (const file of fs.readdirSync(path.join(__dirname, "taps")).sort()) {
  const { name } = path.parse(file);
  relay.attempt(name, () => taps.set(name, require(`./taps/${file}`)));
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

link.command("start", ({ job }) => {
  Object.assign(config, job);
  upstream = (config.launch ? startChild : attachRemote)(config, link, (text) => relay.fromApp(text), finish);
  for (const [name, tap] of taps) {
    relay.attempt(name, () => {
      const undo = tap.install(relay);
      if (undo) undoings.push(undo);
    });
  }
  for (const text of early.splice(0)) relay.fromPlaywright(text);
});
link.command("stop", () => (upstream ? stop() : process.exit(0)));
link.emit("supervisor", { pid: process.pid });
link.flush();

for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, stop);
process.on("uncaughtException", (error) =>
  link.emit("fault", { where: "supervisor", error: String(error.stack) }),
);
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});
