// Reports the requests of every page, frame and worker, and applies mock rules to them.

const { installMocks } = require("../network/mocks.cjs");
const { Requests } = require("../network/requests.cjs");
const { installSockets } = require("../network/sockets.cjs");

/** @param {import("../relay.cjs").Relay} relay */
function install(relay) {
  const requests = new Requests(relay);
  installSockets(requests);
  installMocks(relay, requests);
}

module.exports = { install };
