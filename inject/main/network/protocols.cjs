// Applies mock rules in front of the app's `protocol.handle` handlers, which get their requests before
// DevTools can hold them. The rows are those that the windows and `net` report.

const { methodWrapper } = require("../classes.cjs");

const BODILESS = [204, 205, 304];

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 */
function mockProtocols(agent, mocks) {
  /** @type {Set<string>} The app's own, whose requests all come here. */
  const schemes = new Set();
  /** @type {string[]} Requests in their handler's hands, which may send them on with `net.fetch`. */
  const passed = [];
  mocks.isDecidedElsewhere = (method, url) =>
    schemes.has(url.slice(0, url.indexOf(":"))) || passed.includes(`${method} ${url}`);

  /**
   * @param {Request} request
   * @param {() => unknown} handle
   */
  async function hold({ method, url, headers }, handle) {
    const origin = headers.get("origin") ?? "*";
    const { abort, response, due } = await mocks.ask({ method, url, origin, inHandler: true });
    await due;
    if (abort) return Response.error();
    if (response) {
      const { status, phrase, headers, body } = response;
      return new Response(BODILESS.includes(status) ? null : body, { status, statusText: phrase, headers });
    }
    passed.push(`${method} ${url}`);
    try {
      return await handle();
    } finally {
      passed.splice(passed.indexOf(`${method} ${url}`), 1);
    }
  }

  const watch = methodWrapper(agent, "handle", (register, receiver, args) => {
    const [scheme, handler] = args;
    if (typeof handler !== "function") return Reflect.apply(register, receiver, args);
    const result = register.call(receiver, scheme, (/** @type {Request} */ request) =>
      mocks.fits(request.method, request.url) ? hold(request, () => handler(request)) : handler(request),
    );
    if (!/^(https?|file)$/.test(scheme)) schemes.add(scheme);
    agent.emit("protocol.handled", { scheme });
    return result;
  });
  // It came with Electron 25.
  agent.eachSession(({ protocol }) => "handle" in protocol && watch(protocol));
}

module.exports = { mockProtocols };
