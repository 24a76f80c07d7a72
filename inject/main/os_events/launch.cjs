// The command by which the system would start this app again.

const { app } = require("electron");

const DEBUGGING = /^--(inspect|remote-debugging|user-data-dir|no-sandbox$|$)/;
// As in `--profile work`. Where the lock lies may depend on it.
const TAKES_A_FOLDER = /^--[\w-]*(data|profile|dir)[\w-]*$/i;

/**
 * Looks at the process before the app can change it.
 * @returns {(ownProfile: boolean) => import("../../protocol").SecondLaunch}
 */
function secondLaunch() {
  const { ELECTROSCOPE_TICKET: _, ELECTRON_RUN_AS_NODE: __, ...inherited } = process.env;
  const cwd = process.cwd();
  const words = process.argv.slice(1);
  return (ownProfile) => {
    const isValue = (/** @type {number} */ at) =>
      TAKES_A_FOLDER.test(words[at - 1] ?? "") && !words[at]?.startsWith("-");
    const entry = process.defaultApp ? words.find((word, at) => !word.startsWith("-") && !isValue(at)) : "";
    const switches = words.filter((word, at) =>
      isValue(at) ? !DEBUGGING.test(words[at - 1] ?? "") : word.startsWith("--") && !DEBUGGING.test(word),
    );
    const profile = ownProfile ? app.getPath("userData") : app.commandLine.getSwitchValue("user-data-dir");
    const command = [process.execPath, entry, ...switches, profile && `--user-data-dir=${profile}`];
    const env = {
      ...inherited,
      ...(app.commandLine.hasSwitch("no-sandbox") && { ELECTRON_DISABLE_SANDBOX: "1" }),
    };
    return { command: /** @type {string[]} */ (command.filter(Boolean)), cwd, env: /** @type {any} */ (env) };
  };
}

module.exports = { secondLaunch };
