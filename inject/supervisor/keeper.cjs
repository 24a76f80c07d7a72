// Runs a command (Xvfb, a dev server) for as long as the controller holds our stdin open.
// However the controller ends, SIGKILL included, the command and its children end with it.
// On Windows our own exit does that: the controller has put us in a job (electron/job.py).

const { spawn } = require("node:child_process");
const { readOutput } = require("./output.cjs");
const { split } = require("./pipe.cjs");
const { signalGroup } = require("./tree.cjs");

const TERM_MS = 1500;

/** @type {import("../wire").Emit} */
const emit = (event, data) =>
  void process.stdout.write(`${JSON.stringify({ event, t: Date.now(), ...data })}\n`);

/** @param {{command: string, args?: string[], cwd?: string, env: Record<string, string>, mark?: string}} job No `args`: a shell line. */
function keep({ command, args, cwd, env, mark }) {
  const detached = process.platform !== "win32";
  const child = spawn(command, args ?? [], {
    cwd,
    env,
    detached,
    shell: !args,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stopping = false;
  const end = () => {
    if (child.pid) signalGroup(child.pid);
    process.stdout.write("", () => process.exit(0));
  };
  const stop = () => {
    if (stopping) return;
    stopping = true;
    if (child.pid) signalGroup(child.pid, "SIGTERM");
    setTimeout(end, TERM_MS);
  };
  readOutput(child, emit, mark);
  child.on("error", (error) => emit("exit", { ofCommand: true, error: error.message }));
  child.on("close", (code, signal) => {
    emit("exit", { ofCommand: true, code, signal });
    end();
  });
  process.stdin.on("close", stop);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, stop);
}

process.stdout.on("error", () => {});
split(process.stdin, "\n", (line) => keep(JSON.parse(line)));
