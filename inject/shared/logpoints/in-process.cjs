// Logpoints in the Node process that this runs in. Its own inspector session needs no port, and hears of
// a script before that runs.

const fs = require("node:fs");
const inspector = require("node:inspector");
const { fileURLToPath } = require("node:url");
const { now } = require("../clock.cjs");
const { Debuggee, merged } = require("./debuggee.cjs");
const { resolved } = require("./sources.cjs");

/** @param {import("./debuggee.cjs").Script} script */
function readMap({ url, sourceMapURL = "" }) {
  const [, kind, data = ""] = /^data:([^,]*),(.*)/s.exec(sourceMapURL) ?? [];
  if (kind !== undefined)
    return {
      url,
      text: kind.includes("base64") ? Buffer.from(data, "base64").toString() : decodeURIComponent(data),
    };
  const address = new URL(resolved(sourceMapURL, url));
  // A host is a share on another machine, and a FIFO would never end.
  if (address.host) return undefined;
  // Electron 22 looks into an asar archive only when it is given a path.
  const file = fileURLToPath(address);
  return fs.statSync(file).isFile() ? { url: address.href, text: fs.readFileSync(file, "utf8") } : undefined;
}

/**
 * @param {import("../../wire").Emit} emit
 * @param {"main" | "utility"} source
 * @param {() => void} flush A hit is sent at once, as the next statement may be the process's last.
 */
function connect(emit, source, flush) {
  const session = new inspector.Session();
  session.connect();
  /** @type {import("./reading.cjs").Send} */
  const send = (method, params) => {
    /** @type {any} */
    let answer = {};
    session.post(method, params, (error, result) => {
      answer = { error, result };
    });
    if (answer.error) throw answer.error;
    return answer.result;
  };
  const debuggee = new Debuggee({ send, readMap, emit, origin: { source } });

  /** @param {any} pause */
  function* visit(pause) {
    try {
      yield* debuggee.paused(pause, now());
      flush();
    } finally {
      send("Debugger.resume");
    }
  }
  session.on("Debugger.scriptParsed", ({ params }) => debuggee.run(debuggee.parsed(params)));
  session.on("Debugger.paused", ({ params }) => debuggee.run(visit(params)));
  return { session, debuggee, send };
}

/**
 * @param {Parameters<typeof connect>} link
 * @returns {(points: import("./debuggee.cjs").Point[]) => void} With none, the debugger is off.
 */
function ownLogpoints(...link) {
  /** @type {ReturnType<typeof connect> | undefined} */
  let connection;
  /** @type {import("./debuggee.cjs").Point[]} */
  let points = [];
  return (given) => {
    points = merged(points, given);
    if (!points.length) {
      connection?.session.disconnect();
      connection = undefined;
      return;
    }
    connection ??= connect(...link);
    const { debuggee, send } = connection;
    // In one run, so that the scripts, and a pause at the app's first line, are dealt with after it.
    debuggee.run(
      (function* () {
        yield* debuggee.set(points);
        send("Debugger.enable");
      })(),
    );
  };
}

module.exports = { ownLogpoints };
