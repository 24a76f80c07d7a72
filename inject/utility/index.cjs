// The entry point of the agent in a utility. It runs just before that one's first line, in the same task.

const fs = require("node:fs");
const path = require("node:path");
const threads = require("node:worker_threads");
const { makeLoader } = require("../main/loader.cjs");

const ROOT = path.dirname(__dirname) + path.sep;
/** Each has an `install(agent)`. */
const PROBES = {
  console: "main/probes/console.cjs",
  emulation: "utility/emulation.cjs",
  leaks: "main/probes/leaks.cjs",
  logpoints: "main/probes/logpoints.cjs",
  network: "utility/network.cjs",
  processes: "utility/processes.cjs",
  profiling: "main/probes/profiling.cjs",
};
const TICKET = "ELECTROSCOPE_UTILITY";

/**
 * @param {string | undefined} file
 * @returns {import("./agent.cjs").Ticket | undefined} Taking it removes the token from the disk.
 */
function take(file) {
  if (!file || !fs.existsSync(file)) return undefined;
  const ticket = JSON.parse(fs.readFileSync(file, "utf8"));
  fs.rmSync(file);
  return ticket;
}

/** @param {import("./agent.cjs").Ticket | undefined} ticket */
function start(ticket) {
  if (!ticket) return;
  ticket.utility.pid = process.pid;
  const load = makeLoader();
  /** @type {import("./agent.cjs").UtilityAgent} */
  const agent = new (load(path.join(__dirname, "agent.cjs")).UtilityAgent)(ticket);
  agent.emit("utility.hello", { utility: ticket.utility });
  for (const [name, file] of Object.entries(PROBES))
    agent.attempt(name, () => load(path.join(ROOT, file)).install(agent));
}

// Electron takes no `--require` for a utility process, so there this file stands in for the entry point.
const standsIn = process.argv[1] === __filename && threads.isMainThread;
const [, file] = standsIn ? process.argv.splice(1, 2) : [];
if (process.execArgv[0] === `--require=${__filename}`) process.execArgv.shift();
try {
  start(/** @type {any} */ (threads.getEnvironmentData(TICKET)) ?? take(file ?? process.env[TICKET]));
} catch (error) {
  process.stderr.write(`Electroscope's agent could not start in this process: ${error}\n`);
}
threads.setEnvironmentData(TICKET, /** @type {any} */ (undefined));
delete process.env[TICKET];
for (const loaded of Object.keys(require.cache)) if (loaded.startsWith(ROOT)) delete require.cache[loaded];
if (standsIn) require("node:module").runMain(process.argv[1]);
