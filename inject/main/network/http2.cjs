// Watches and mocks the requests of Node's `http2` client.
//
// `request` must return its stream before the controller can be asked. So one that a rule may take goes
// to a server in this process, over no socket, which answers it or passes it on.

const http2 = require("node:http2");
const { Duplex, PassThrough } = require("node:stream");
const { headerText } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf, observe } = require("./exchange.cjs");

const { NGHTTP2_CANCEL, NGHTTP2_INTERNAL_ERROR } = http2.constants;
const { connect, createServer } = http2;

/** @typedef {import("../../utility/agent.cjs").AnyAgent} Agent */

/** @param {Record<string, unknown>} headers */
const plainText = (headers) =>
  headerText(Object.fromEntries(Object.entries(headers).filter(([name]) => !name.startsWith(":"))));

/**
 * @param {URL} server
 * @param {any} given An object, or a flat list of names and values.
 */
function startOf(server, given) {
  const pairs = Array.isArray(given)
    ? given.flatMap((name, at) => (at % 2 ? [] : [[name, given[at + 1]]]))
    : undefined;
  const headers = pairs ? Object.fromEntries(pairs) : (given ?? {});
  const url = `${server.protocol}//${headers[":authority"] ?? server.host}${headers[":path"] ?? "/"}`;
  return {
    method: String(headers[":method"] ?? "GET"),
    url,
    type: "http2",
    requestHeaders: plainText(headers),
  };
}

/**
 * @param {Agent} agent
 * @param {http2.ClientHttp2Stream} stream
 * @param {MainExchange} exchange
 */
function watchStream(agent, stream, exchange) {
  let answered = false;
  for (const name of ["write", "end"])
    observe(agent, stream, name, (chunk, encoding) => exchange.data("request", bytesOf(chunk, encoding)));
  observe(agent, stream, "push", (chunk) => {
    if (chunk !== null) exchange.receive(bytesOf(chunk));
    else if (answered && !stream.rstCode && !stream.destroyed) exchange.close();
  });
  observe(agent, stream, "emit", (event, value) => {
    if (event === "response") {
      answered = true;
      exchange.respond({ status: value[":status"], responseHeaders: plainText(value), protocol: "h2" });
    } else if (event === "error") exchange.close(value);
    else if (event === "close") exchange.close(answered && !stream.rstCode ? undefined : "aborted");
  });
}

/**
 * @param {URL} server
 * @param {(stream: http2.ServerHttp2Stream, headers: http2.IncomingHttpHeaders) => void} serve
 */
function standInFor(server, serve) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const [near, far] = [
    Duplex.from({ readable: down, writable: up }),
    Duplex.from({ readable: up, writable: down }),
  ];
  for (const end of [near, far]) end.on("error", () => {});
  createServer().on("stream", serve).emit("connection", far);
  return connect(server, { createConnection: () => near }).on("error", () => {});
}

/**
 * @param {http2.ServerHttp2Stream} near
 * @param {http2.ClientHttp2Stream} real
 * @param {(error: Error) => void} fail
 */
function passOn(near, real, fail) {
  /** @type {http2.IncomingHttpHeaders} */
  let trailers = {};
  real.on("trailers", (given) => {
    trailers = given;
  });
  real.on("response", (headers, flags) => {
    if (near.destroyed) return;
    // gRPC tells an answer that is only headers from one whose trailers are missing.
    const endStream = Boolean(flags & http2.constants.NGHTTP2_FLAG_END_STREAM);
    near.respond(headers, { endStream, waitForTrailers: !endStream });
    if (endStream) real.resume();
    else real.pipe(near.on("wantTrailers", () => near.sendTrailers(trailers)));
  });
  real.on("error", fail).on("close", () => near.headersSent || near.close(NGHTTP2_CANCEL));
  near.on("close", () => real.close(NGHTTP2_CANCEL));
  if (!real.writableEnded) near.pipe(real);
}

/**
 * @param {Agent} agent
 * @param {import("../../shared/mocks.cjs").Mocks} mocks
 */
function watchHttp2(agent, mocks) {
  /**
   * @param {http2.ClientHttp2Session} session
   * @param {URL} server
   */
  function watchSession(session, server) {
    /** @type {Set<Promise<unknown>>} */
    const held = new Set();
    const begin = agent.guard(startOf);
    agent.wrap(session, "request", (request, _, args) => {
      const start = begin(server, args[0]);
      if (!start) return Reflect.apply(request, session, args);
      const mockable = !session.closed && mocks.matches(start.method, start.url);
      const standIn = mockable ? standInFor(server, serve) : undefined;
      /** @type {http2.ClientHttp2Stream} */
      const stream = Reflect.apply(request, standIn ?? session, args);
      const exchange = new MainExchange(agent, start);
      agent.guard(watchStream)(agent, stream, exchange);
      if (!standIn) return stream;
      const asking = mocks.ask({ method: start.method, url: start.url });
      /** @type {Promise<unknown>} */
      const over = new Promise((end) =>
        observe(agent, stream, "emit", (event) => event === "close" && end(0)),
      );
      held.add(over);
      over.then(() => held.delete(over) && standIn.close());

      /** @type {Parameters<typeof standInFor>[1]} */
      async function serve(near, headers) {
        near.on("error", () => {});
        try {
          const { mocked, abort, response, due } = await asking;
          if (mocked) exchange.update({ mocked });
          await due;
          if (near.destroyed) return;
          if (abort) near.close(NGHTTP2_INTERNAL_ERROR);
          else if (response) {
            near.resume().respond({ ...response.headers, ":status": response.status });
            if (!near.writableEnded) near.end(response.body);
          } else {
            const real = request.call(session, headers, { endStream: near.endAfterHeaders });
            passOn(near, real, (error) => stream.destroy(error));
          }
        } catch (error) {
          stream.destroy(/** @type {Error} */ (error));
        }
      }
      return stream;
    });
    // An app may close its session as soon as it has made its requests.
    agent.wrap(session, "close", (close, _, args) => {
      if (!held.size) return Reflect.apply(close, session, args);
      return void Promise.all(held).then(() => Reflect.apply(close, session, args));
    });
  }

  const watch = agent.guard((/** @type {any[]} */ ...[session, to]) => {
    const { protocol = "https:", hostname, host, port } = typeof to === "string" ? new URL(to) : to;
    watchSession(session, new URL(`${protocol}//${hostname || host || "localhost"}:${port ?? ""}`));
  });
  agent.wrap(http2, "connect", (open, receiver, args) => {
    const session = Reflect.apply(open, receiver, args);
    watch(session, args[0]);
    return session;
  });
  require("node:module").syncBuiltinESMExports();
}

module.exports = { watchHttp2 };
