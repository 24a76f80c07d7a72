// Reads scripts and source maps that only Electron can: in an asar archive or behind a custom protocol.

const fs = require("node:fs");
const electron = require("electron");

/** @param {import("../agent.cjs").Agent} agent */
function install(agent) {
  agent.command("sources.readFile", async ({ path, limit }) => {
    const found = await fs.promises.stat(path);
    return found.isFile() && found.size <= limit ? fs.promises.readFile(path, "utf8") : "";
  });
  agent.command("sources.fetch", async ({ url }) => {
    if (!new URL(url).pathname.endsWith(".map")) return "";
    const scheme = new URL(url).protocol.slice(0, -1);
    const sessions = electron.webContents.getAllWebContents().map((contents) => contents.session);
    const server = sessions.find(({ protocol }) => protocol.isProtocolHandled(scheme)) ?? electron.net;
    // Network capture leaves out a request made while this is set.
    agent.fetchingForUs = true;
    const response = server.fetch(url);
    agent.fetchingForUs = false;
    return (await response).text();
  });
}

module.exports = { install };
