// Copies bodies out of the renderer at once: it forgets them when its page navigates or closes.

const { BODY_BYTES } = require("../../shared/exchange.cjs");

/** @typedef {import("./requests.cjs").Hop} Hop */

const STREAM_AFTER_MS = 100;
const STREAM_TYPES = /event-stream|ndjson|jsonl|json-seq/;
const LOCAL_ASSET_BYTES = 256 * 1024;

class Bodies {
  /** @param {import("../relay.cjs").Relay} relay */
  constructor(relay) {
    this.relay = relay;
    /** @type {Set<Promise<unknown>>} */
    this.owed = new Set();
    relay.link.commands["network.settle"] = () => Promise.all(this.owed).then(() => null);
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
   * A response that does not end at once is copied as it comes, since it may never end.
   * @param {Hop} hop
   * @param {string} mimeType
   */
  follow(hop, mimeType) {
    if (hop.type !== "fetch" && hop.type !== "xhr") return;
    const stream = () => {
      hop.stream = this.request(hop, "streamResourceContent", ({ bufferedData }) =>
        hop.exchange.data("response", Buffer.from(bufferedData, "base64")),
      );
    };
    if (STREAM_TYPES.test(mimeType)) stream();
    // Streaming cannot be turned off again, and a large file would pass through here whole.
    else if (!(Number(hop.length) > BODY_BYTES)) hop.timer = setTimeout(stream, STREAM_AFTER_MS);
  }

  /**
   * @param {Hop} hop
   * @param {{dataLength: number, data?: string}} piece
   */
  receive(hop, { dataLength, data }) {
    hop.received += dataLength;
    // Behind what was buffered, which may still be on its way through a promise.
    if (data) hop.stream?.then(() => hop.exchange.data("response", Buffer.from(data, "base64")));
  }

  /** @param {Hop} hop Its response has ended. */
  async fetch(hop) {
    const { exchange, received, type } = hop;
    if (type === "preflight" || type === "eventsource" || hop.method === "HEAD" || hop.length === 0) return;
    if (hop.stream && (await hop.stream) && exchange.sizes.response) return;
    const local = hop.url.startsWith("file:") && type !== "fetch" && type !== "xhr";
    const wanted = received <= (local ? LOCAL_ASSET_BYTES : BODY_BYTES) && type !== "media";
    const found =
      wanted &&
      (await this.request(hop, "getResponseBody", ({ body, base64Encoded }) =>
        exchange.data("response", Buffer.from(body, base64Encoded ? "base64" : "utf8")),
      ));
    if (received && !(found && exchange.sizes.response)) exchange.update({ sizes: { response: received } });
  }
}

exports.Bodies = Bodies;
