// Serves a mocked response from a loopback port. Where the app has any `webRequest` listener, Electron
// takes a response's status and headers from the network alone, and a fulfilled one has status 0.

const { randomUUID } = require("node:crypto");
const { once } = require("node:events");

/** @typedef {NonNullable<import("../../shared/mocks.cjs").Answer["response"]>} MockResponse */

const UNCLAIMED_MS = 60_000;

class Detour {
  /** @type {Map<string, MockResponse>} By a path that works once. */
  #waiting = new Map();
  /** @type {Promise<string> | undefined} */
  #origin;

  /**
   * @param {MockResponse} response
   * @param {string} asked The request's own address.
   * @returns {Promise<string>} Where to send the request. The page still sees the address it asked for.
   */
  async offer(response, asked) {
    const { location } = response.headers;
    const target = location && URL.parse(location, asked);
    if (target) response.headers.location = target.href;
    const path = `/${randomUUID()}`;
    this.#waiting.set(path, response);
    setTimeout(() => this.#waiting.delete(path), UNCLAIMED_MS).unref();
    this.#origin ??= this.#listen();
    return (await this.#origin) + path;
  }

  async #listen() {
    const server = require("node:http").createServer((request, reply) => this.#serve(request, reply));
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  }

  /**
   * @param {import("node:http").IncomingMessage} request
   * @param {import("node:http").ServerResponse} reply
   */
  #serve(request, reply) {
    const { headers, url = "" } = request;
    const response = this.#waiting.get(url);
    if (!response) return void reply.writeHead(404).end();
    // To the network service this is another origin, whatever the page's request was.
    const cors = headers.origin && {
      "access-control-allow-origin": headers.origin,
      "access-control-allow-credentials": "true",
      "access-control-expose-headers": Object.keys(response.headers).join(", "),
    };
    const method = headers["access-control-request-method"];
    if (method) {
      const allowed = headers["access-control-request-headers"] ?? "*";
      const leave = { "access-control-allow-methods": method, "access-control-allow-headers": allowed };
      return void reply.writeHead(204, { ...cors, ...leave }).end();
    }
    this.#waiting.delete(url);
    reply.sendDate = false;
    request.resume().on("end", () => {
      reply.writeHead(response.status, response.phrase, { ...response.headers, ...cors }).end(response.body);
    });
  }
}

exports.Detour = Detour;
