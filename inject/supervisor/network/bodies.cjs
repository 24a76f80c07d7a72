// Copies bodies out of the renderer at once: it forgets them when its page navigates or closes.
//
// A script's small body is streamed to us as it comes. That makes a transfer several times slower, so one
// that may be large is asked for when it has ended.

const { BODY_BYTES, LARGE_BYTES } = require("../../shared/exchange.cjs");

/** @typedef {import("./requests.cjs").Hop} Hop */

const SCRIPTED = ["fetch", "xhr"];
const FILE_LIKE = /^(blob|file):|\/\/[^?#]*\/[^/?#]*\.(?!json|php|aspx)\w{2,11}([?#]|$)/;
const LOCAL_ASSET_BYTES = 256 * 1024;
const ROUTES_KEPT = 1000;

/**
 * @param {Hop} hop
 * @returns {string} Its address, without what differs from one item to the next.
 */
function routeOf({ url }) {
  return url.replace(/[?#].*/s, "").replace(/\/[\da-f-]*\d[\da-f-]*(?=\/|$)/g, "/0");
}

/** @param {Hop} hop */
const isFile = ({ method, url }) => method === "GET" && FILE_LIKE.test(url);

class Bodies {
  /** @param {import("../relay.cjs").Relay} relay */
  constructor(relay) {
    this.relay = relay;
    /** @type {Set<Promise<unknown>>} */
    this.owed = new Set();
    /** @type {Set<string>} Those whose last answer to a GET was large. */
    this.largeRoutes = new Set();
    relay.link.command("network.settle", () => Promise.all(this.owed).then(() => null));
  }

  /**
   * @param {Hop} hop
   * @param {string} method
   * @param {(result: any) => void} onResult
   * @returns {Promise<boolean>} Whether Chromium had it.
   */
  request(hop, method, onResult) {
    const done = this.relay
      .send(`Network.${method}`, { requestId: hop.requestId }, hop.session.id)
      .then(onResult)
      .then(
        () => true,
        () => false,
      );
    this.owed.add(done);
    done.then(() => this.owed.delete(done));
    return done;
  }

  /**
   * @param {Hop} hop
   * @param {any} request A CDP request that has a body.
   */
  upload(hop, { postDataEntries: entries }) {
    hop.uploadOwed =
      !entries?.length || entries.some((/** @type {any} */ entry) => entry.bytes === undefined);
    if (hop.uploadOwed) return;
    for (const { bytes } of entries) hop.exchange.data("request", Buffer.from(bytes, "base64"));
  }

  /**
   * @param {Hop} hop
   * @param {number} [length]
   */
  async fetchUpload(hop, length = 0) {
    const { exchange } = hop;
    hop.uploadOwed = false;
    if (length > BODY_BYTES) return exchange.update({ sizes: { request: length } });
    const found = await this.request(hop, "getRequestPostData", ({ postData, base64Encoded }) =>
      exchange.data("request", Buffer.from(postData, base64Encoded ? "base64" : "utf8")),
    );
    if (!found)
      exchange.update({ note: "Chromium does not show a request body that is a file or a stream." });
  }

  /**
   * Have a script's request bring its body along as it comes. Asking afterwards is too late when the
   * page navigates on the answer, as after a login: from then on, no command reaches it.
   * @param {Hop} hop
   * @param {Hop} [previous] The hop that redirected to it.
   */
  expect(hop, previous) {
    if (previous?.stream) {
      previous.next = hop;
      hop.stream = previous.stream;
    } else if (SCRIPTED.includes(hop.type) && !this.wasLarge(hop) && !isFile(hop)) this.stream(hop);
  }

  /** @param {Hop} hop */
  wasLarge(hop) {
    return this.largeRoutes.size > 0 && hop.method === "GET" && this.largeRoutes.has(routeOf(hop));
  }

  /** @param {Hop} hop It has ended. */
  learn(hop) {
    if (!SCRIPTED.includes(hop.type) || hop.method !== "GET") return;
    if (this.wasLarge(hop)) this.largeRoutes.delete(routeOf(hop));
    if (hop.received > LARGE_BYTES) this.largeRoutes.add(routeOf(hop));
    if (this.largeRoutes.size > ROUTES_KEPT) this.largeRoutes.clear();
  }

  /**
   * Streaming cannot be turned off again. So what looks like a file, or was large the last time, has
   * waited for its headers.
   * @param {Hop} hop
   */
  follow(hop) {
    hop.exchange.expect(Number(hop.length));
    const large = hop.length ? hop.length > LARGE_BYTES : this.wasLarge(hop);
    if (SCRIPTED.includes(hop.type) && !hop.stream && !large) this.stream(hop);
  }

  /** @param {Hop} hop */
  stream(hop) {
    hop.stream = this.request(hop, "streamResourceContent", ({ bufferedData }) => {
      let last = hop;
      while (last.next) last = last.next;
      last.exchange.data("response", Buffer.from(bufferedData, "base64"));
    });
  }

  /**
   * @param {Hop} hop
   * @param {{dataLength: number, data?: string}} piece
   */
  receive(hop, { dataLength, data }) {
    const full = hop.received >= hop.exchange.limits.response;
    hop.received += dataLength;
    // Behind what was buffered, which may still be on its way through a promise.
    if (data && !full) hop.stream?.then(() => hop.exchange.data("response", Buffer.from(data, "base64")));
  }

  /** @param {Hop} hop Its response has ended. */
  async fetch(hop) {
    const { exchange, received, type } = hop;
    this.learn(hop);
    if (type === "preflight" || type === "eventsource" || hop.method === "HEAD" || hop.length === 0) return;
    if (received > exchange.limits.response) return exchange.update({ sizes: { response: received } });
    if (hop.stream && (await hop.stream) && exchange.sizes.response) return;
    const local = hop.url.startsWith("file:") && !SCRIPTED.includes(type);
    const wanted = type !== "media" && !(local && received > LOCAL_ASSET_BYTES);
    const found =
      wanted &&
      (await this.request(hop, "getResponseBody", ({ body, base64Encoded }) =>
        exchange.data("response", Buffer.from(body, base64Encoded ? "base64" : "utf8")),
      ));
    if (received && !(found && exchange.sizes.response)) exchange.update({ sizes: { response: received } });
  }
}

exports.Bodies = Bodies;
