// Events that travel inside a process's stdout or stderr.
//
// A pipe write is synchronous and keeps its place among the raw output of the process and its
// children, so a line sent this way outlives process.exit(), a crash and a blocked event loop.

const MARK = "\x1e@electroscope@";

module.exports = { MARK };
