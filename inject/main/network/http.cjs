// Watches `http` and `https` on their prototypes, so it does not matter how or when they were imported.
// It adds no listener: one for "error", "response" or "data" would change what Node does.

const http = require("node:http");
const { Socket } = require("node:net");
const { headerText } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf, observe } = require("./exchange.cjs");
const { watchFrames } = require("./socket-messages.cjs");

const { nextTick } = process;

/**
 * @param {any} request
 * @returns {string}
 */
function urlOf(request) {
  // A request to a proxy has the whole address, or only a host, for a path.
  if (!request.path.startsWith("/")) return request.path;
  const upgrading = /^websocket$/i.test(request.getHeader("upgrade"));
  const protocol = upgrading ? request.protocol.replace("http", "ws") : request.protocol;
  return `${protocol}//${request.getHeader("host") ?? request.host}${request.path}`;
}

/**
 * A socket that leads nowhere, on which Node's own parser reads a mocked response.
 * @param {any} request
 * @param {import("../../shared/mocks.cjs").Answer} answer
 */
function answerOnSocket(request, { response, due }) {
  /** @type {(...args: any[]) => void} */
  const discard = (...args) => args[args.length - 1]();
  const socket = Object.assign(new Socket(), {
    _read() {},
    _write: discard,
    _writev: discard,
    _final: discard,
  });
  request.onSocket(socket);
  // Node takes the socket up on the next tick.
  due.then(() =>
    nextTick(() => {
      if (socket.destroyed) return;
      if (!response)
        return void socket.destroy(Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }));
      const head = headerText({ ...response.headers, connection: "close" }).replaceAll("\n", "\r\n");
      socket.push(Buffer.from(`HTTP/1.1 ${response.status} ${response.phrase}\r\n${head}\r\n`, "latin1"));
      if (response.body && request.method !== "HEAD") socket.push(Buffer.from(response.body));
      socket.push(null);
    }),
  );
}

/**
 * Below `cork`, which a request's own `end` undoes.
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {Socket} socket
 * @param {Promise<void>} due
 */
function delayWrites(agent, socket, due) {
  const undo = ["_write", "_writev"].map((name) =>
    agent.wrap(socket, name, (write, _, args) => void due.then(() => Reflect.apply(write, socket, args))),
  );
  due.then(() => undo.map((restore) => restore()));
}

/**
 * @param {import("../../utility/agent.cjs").AnyAgent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 */
function watchHttp(agent, mocks) {
  /** @type {WeakMap<object, MainExchange>} */
  const exchanges = new WeakMap();
  /** @type {WeakSet<object>} */
  const described = new WeakSet();

  /** @param {any} request */
  function exchangeOf(request) {
    let exchange = exchanges.get(request);
    if (!exchange) {
      const url = urlOf(request);
      const type = url.startsWith("ws") ? "websocket" : "http";
      exchange = new MainExchange(agent, { method: request.method, url, type });
      exchanges.set(request, exchange);
    }
    if (request._header && !described.has(request)) {
      described.add(request);
      exchange.update({ requestHeaders: request._header.replace(/^.*\r\n|\r/g, "") });
    }
    return exchange;
  }

  /**
   * @param {any} request
   * @param {http.IncomingMessage} response
   */
  function respond(request, response) {
    const exchange = exchangeOf(request);
    exchange.respond({
      status: Number(response.statusCode),
      statusText: response.statusMessage,
      responseHeaders: headerText(response.rawHeaders),
      protocol: `http/${response.httpVersion}`,
      address: response.socket?.remoteAddress,
    });
    return exchange;
  }

  /** @type {Record<string, (request: any, ...args: any[]) => void>} */
  const observers = {
    response(request, response) {
      const exchange = respond(request, response);
      observe(agent, response, "push", (chunk) => {
        if (chunk !== null) exchange.receive(bytesOf(chunk));
        else if (response.complete) exchange.close();
      });
    },
    upgrade: (request, response, socket, head) =>
      watchFrames(agent, respond(request, response), socket, head),
    connect: (request, response) => respond(request, response).close(),
    error: (request, error) => exchangeOf(request).close(error),
    close(request) {
      if (request.res?.upgrade && request.res.statusCode === 101) return;
      exchanges.get(request)?.close(request.res?.complete ? undefined : "aborted");
    },
  };

  /**
   * @param {string} name
   * @param {(request: any, args: any[], call: () => unknown) => unknown} around
   */
  function wrapRequests(name, around) {
    const { prototype } = http.ClientRequest;
    // Looked up at each call: `domain` and tracing libraries replace inherited methods later on.
    const parent = Object.hasOwn(prototype, name) ? undefined : Object.getPrototypeOf(prototype);
    agent.wrap(prototype, name, (method, request, args) =>
      around(request, args, () => Reflect.apply(parent?.[name] ?? method, request, args)),
    );
  }

  const onEvent = agent.guard((request, /** @type {any[]} */ [event, ...args]) => {
    if (Object.hasOwn(observers, event)) observers[event]?.(request, ...args);
  });
  wrapRequests("emit", (request, args, emit) => {
    onEvent(request, args);
    return emit();
  });
  const onWrite = agent.guard((request, /** @type {any[]} */ [chunk, encoding]) =>
    exchangeOf(request).data("request", bytesOf(chunk, encoding)),
  );
  for (const name of ["write", "end", "flushHeaders"]) {
    wrapRequests(name, (request, args, write) => {
      const open = !request.writableEnded;
      const result = write();
      if (open) onWrite(request, args);
      return result;
    });
  }

  const mockable = agent.guard(
    (/** @type {any} */ request) => mocks.patterns.length && mocks.matches(request.method, urlOf(request)),
  );
  /** @type {WeakSet<object>} */
  const asked = new WeakSet();

  /**
   * @param {any} request
   * @param {() => void} send Gives it its real socket.
   * @param {() => void} [forgo] Runs instead, if the rule stands in for the server.
   */
  function hold(request, send, forgo) {
    asked.add(request);
    mocks
      .ask({ method: request.method, url: urlOf(request) })
      .then((answer) => {
        if (answer.mocked) exchangeOf(request).update({ mocked: true });
        if (answer.abort || answer.response) {
          forgo?.();
          return answerOnSocket(request, answer);
        }
        // The delay passes on a live socket, where the app's own timeout can run out.
        request.prependOnceListener("socket", (/** @type {Socket} */ socket) =>
          delayWrites(agent, socket, answer.due),
        );
        send();
      })
      .catch((error) => request.emit("error", error));
  }

  agent.wrap(http.Agent.prototype, "addRequest", (addRequest, pool, args) => {
    if (asked.has(args[0]) || !mockable(args[0])) return Reflect.apply(addRequest, pool, args);
    return hold(args[0], () => {
      // A server hangs up on a kept-alive connection that stays idle, as this one would for the delay.
      for (const socket of Object.values(pool.freeSockets ?? {}).flat()) socket.destroy();
      Reflect.apply(addRequest, pool, args);
    });
  });
  // A request with `createConnection`, or an agent written from scratch, has its connection already.
  wrapRequests("onSocket", (request, args, take) => {
    const [socket, failure] = args;
    if (asked.has(request) || !mockable(request)) return take();
    const onError = (/** @type {Error} */ error) => void args.splice(1, 1, failure ?? error);
    socket?.on("error", onError);
    const send = () => {
      socket?.off("error", onError);
      take();
    };
    return hold(request, send, () => socket?.destroy());
  });
}

module.exports = { watchHttp };
