// Watches `net.request`, and with it `net.fetch` and `session.fetch`. It listens to the request's
// loader, a private part, because a session has room for only one `webRequest` listener: the app's.

const { net } = require("electron");
const { headerText } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf, observe } = require("./exchange.cjs");

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_HOPS = 20;

/**
 * @param {any} loader
 * @param {NonNullable<import("../../shared/mocks.cjs").Answer["response"]>} response
 * @param {string} url
 */
function playResponse(loader, { status, phrase, headers, body }, url) {
  const pairs = Object.entries(headers);
  loader.emit("response-started", {}, url, {
    statusCode: status,
    statusMessage: phrase,
    httpVersion: { major: 1, minor: 1 },
    headers: Object.fromEntries(pairs.map(([key, value]) => [key, [value]])),
    rawHeaders: pairs.map(([key, value]) => ({ key, value })),
    mimeType: headers["content-type"]?.split(";")[0],
  });
  if (body) loader.emit("data", {}, Buffer.from(body), () => {});
  loader.emit("complete", {});
}

/**
 * Redirects a request as its loader would have. The app may refuse to follow.
 * @param {any} request
 * @param {NonNullable<import("../../shared/mocks.cjs").Answer["response"]>} response
 */
function playRedirect(request, { status, headers }) {
  const options = request._urlLoaderOptions;
  const newUrl = new URL(String(headers.location), options.url).href;
  const toGet = status === 303 ? options.method !== "HEAD" : status < 303 && options.method === "POST";
  Object.assign(options, { url: newUrl }, toGet && { method: "GET", body: null });
  const lists = Object.fromEntries(Object.entries(headers).map(([key, value]) => [key, [value]]));
  request._urlLoader.emit("redirect", {}, { statusCode: status, newMethod: options.method, newUrl }, lists);
}

/**
 * @param {import("../agent.cjs").Agent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 */
function watchNet(agent, mocks) {
  /** @param {any} request */
  function watchRequest(request) {
    const options = request._urlLoaderOptions;
    /** @type {MainExchange | undefined} */
    let exchange;
    /** @type {(method: string, url: string) => MainExchange} */
    const open = (method, url) => {
      const headers = Object.values(options.headers).flatMap(({ name, value }) => [name, value]);
      const start = { method, url, type: "net", requestHeaders: headerText(headers), after: exchange?.key };
      exchange = new MainExchange(agent, start);
      return exchange;
    };
    const current = () => exchange ?? open(options.method, options.url);

    /** @type {Record<string, (...args: any[]) => void>} */
    const observers = {
      "response-started": (
        _url,
        { statusCode, statusMessage, rawHeaders, headers, httpVersion, mimeType },
      ) => {
        const flat = rawHeaders?.flatMap((/** @type {any} */ { key, value }) => [key, value]);
        const responseHeaders = headerText(flat ?? headers);
        const protocol = httpVersion?.major ? `http/${httpVersion.major}.${httpVersion.minor}` : undefined;
        current().respond(
          { status: statusCode, statusText: statusMessage, responseHeaders, protocol, mimeType },
          true,
        );
      },
      data: (chunk) => current().receive(bytesOf(chunk)),
      complete: () => current().close(),
      error: (message) => current().close(message),
      redirect: ({ statusCode }, headers) => {
        current().respond({ status: statusCode, responseHeaders: headerText(headers) });
        current().close();
      },
    };
    const listen = agent.guard(() => {
      const loader = request._urlLoader;
      for (const [event, observer] of Object.entries(observers))
        loader.prependListener(
          event,
          agent.guard((_event, ...args) => observer(...args)),
        );
      // Last, when the app has chosen whether to follow.
      const follow = (/** @type {unknown} */ _event, /** @type {any} */ { newMethod, newUrl }) =>
        stopped || open(newMethod, newUrl);
      loader.on("redirect", agent.guard(follow));
    });

    let stopped = false;
    let hops = 0;
    observe(agent, request, "_write", (chunk, encoding) =>
      current().data("request", bytesOf(chunk, encoding)),
    );
    observe(agent, request, "_die", (error) => {
      stopped = true;
      exchange?.close(error ?? "net::ERR_ABORTED");
    });
    agent.wrap(request, "_startRequest", (startRequest) => {
      const start = () => {
        startRequest.call(request);
        listen();
      };
      agent.guard(current)();
      if (!mocks.matches(options.method, options.url)) return start();
      request._started = true;
      mocks
        .ask({ method: options.method, url: options.url })
        .then(async ({ mocked, abort, response, due }) => {
          if (mocked) current().update({ mocked });
          await due;
          if (stopped) return;
          if (!abort && !response) return start();
          // Electron's response class is out of reach, so a loader for nothing plays the events.
          request._urlLoaderOptions = { ...options, url: "data:,", method: "GET", body: null };
          start();
          request._urlLoaderOptions = options;
          request._urlLoader.cancel();
          if (request.chunkedEncoding) options.body({ write: async () => {}, done() {} });
          // From a task of its own, so that a listener's exception is the app's uncaught error, as usual.
          setImmediate(() => {
            const loader = request._urlLoader;
            if (!response) return loader.emit("error", {}, "net::ERR_FAILED");
            if (!REDIRECTS.includes(response.status) || !response.headers.location)
              return playResponse(loader, response, options.url);
            if (++hops > MAX_HOPS) return loader.emit("error", {}, "net::ERR_TOO_MANY_REDIRECTS");
            playRedirect(request, response);
            if (!stopped) request._startRequest();
          });
        });
    });
  }

  const watch = agent.guard(watchRequest);
  agent.wrap(net, "request", (original, receiver, args) => {
    const request = Reflect.apply(original, receiver, args);
    if (!agent.fetchingForUs) watch(request);
    return request;
  });
}

module.exports = { watchNet };
