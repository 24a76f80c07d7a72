// Reports pages' WebSockets, and the messages of those and of event sources.

const { headerText } = require("../../shared/exchange.cjs");
const { initiatorOf } = require("./describe.cjs");

const TEXT = 1;
const BINARY = 2;

/**
 * @param {import("./requests.cjs").Requests} requests
 */
function installSockets(requests) {
  requests.on("webSocketCreated", ({ requestId, url, initiator }, session) => {
    requests.open(requestId, session, {
      method: "GET",
      url,
      type: "websocket",
      initiator: initiatorOf(initiator),
    });
  });
  requests.onHop("webSocketWillSendHandshakeRequest", (hop, { request }) => {
    hop.exchange.update({ requestHeaders: headerText(request.headers) });
  });
  requests.onHop(
    "webSocketHandshakeResponseReceived",
    (hop, { response: { status, statusText, headers } }) => {
      hop.status = status;
      hop.exchange.update({ status, statusText, responseHeaders: headerText(headers) });
    },
  );
  for (const [event, direction] of /** @type {const} */ ([
    ["webSocketFrameSent", "sent"],
    ["webSocketFrameReceived", "received"],
  ])) {
    requests.onHop(event, (hop, { response: { opcode, payloadData } }) => {
      if (opcode === TEXT) hop.exchange.message(direction, "text", Buffer.from(payloadData));
      if (opcode === BINARY) hop.exchange.message(direction, "binary", Buffer.from(payloadData, "base64"));
    });
  }
  requests.onHop("webSocketFrameError", (hop, { errorMessage }) => {
    hop.exchange.end({ error: errorMessage || "The connection failed" });
  });
  requests.onHop("webSocketClosed", (hop) => {
    hop.exchange.end({ error: hop.status ? undefined : "Closed before it was open" });
  });
  requests.onHop("eventSourceMessageReceived", (hop, { eventName, data }) => {
    hop.exchange.message("received", eventName, Buffer.from(data));
  });
}

module.exports = { installSockets };
