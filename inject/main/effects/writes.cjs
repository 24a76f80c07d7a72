// Tells which files main writes, moves or deletes.
//
// Every form of `fs` (sync, callback, promise, stream, or imported by name long ago) ends in one binding.

const { O_WRONLY, O_RDWR } = require("node:fs").constants;

/** Which argument of each function names the file. Node has only some of them, by version. */
const TARGETS = {
  open: 0,
  openFileHandle: 0,
  writeFileUtf8: 0,
  unlink: 0,
  rmSync: 0,
  rename: 1,
  copyFile: 1,
};

/** @param {string} file On Windows, Node hands it to the binding as `\\?\C:\…` or `\\?\UNC\host\…`. */
const plain = (file) => file.replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "");

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {(file: string, replaces?: string) => void} onWrite `replaces` is a moved file's old name.
 * @returns {() => void} Stops watching.
 */
function watchWrites(agent, onWrite) {
  const binding = /** @type {any} */ (process).binding("fs");
  const report = agent.guard(onWrite);
  const stops = Object.entries(TARGETS)
    .filter(([name]) => typeof binding[name] === "function")
    .map(([name, target]) =>
      agent.wrap(binding, name, (original, receiver, args) => {
        const result = Reflect.apply(original, receiver, args);
        const reads = name.startsWith("open") && !(args[1] & (O_WRONLY | O_RDWR));
        if (!reads && typeof args[target] === "string")
          report(plain(args[target]), name === "rename" ? plain(String(args[0])) : undefined);
        return result;
      }),
    );
  return () => {
    for (const stop of stops) stop();
  };
}

module.exports = { watchWrites };
