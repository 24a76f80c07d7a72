// Samples the Node process or thread that this runs in. Chromium's tracing begins only at `ready`, and
// misses forked children and a utility process that starts while it records.

const { readStanding } = require("../../shared/standing.cjs");

const INTERVAL_MICROSECONDS = 250;

/** @param {import("../../utility/agent.cjs").AnyAgent} agent */
function install(agent) {
  /** @type {import("node:inspector").Session | undefined} */
  let session;

  /** @param {string[]} first */
  function start(first) {
    if (session) return;
    session = new (require("node:inspector").Session)();
    session.connect();
    for (const method of [...first, "Profiler.enable"]) session.post(method);
    session.post("Profiler.setSamplingInterval", { interval: INTERVAL_MICROSECONDS });
    session.post("Profiler.start");
    process.once("exit", stop);
    agent.emit("profiling.begun");
  }

  function stop() {
    process.off("exit", stop);
    session?.post("Profiler.stop", (_error, answer) =>
      agent.emit("profiling.sampled", { profile: answer?.profile }),
    );
    session?.disconnect();
    session = undefined;
    agent.flush();
  }

  agent.command("profiling.start", ({ first }) => start(first));
  agent.command("profiling.stop", stop);
  agent.onDetach(stop);
  if (readStanding(agent.options, "profiling")) start([]);
}

module.exports = { install };
