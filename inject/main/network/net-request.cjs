// Watches and mocks one `net.request`, by its documented events and as the Node stream that it is.

const { Readable } = require("node:stream");
const { headerText } = require("../../shared/exchange.cjs");
const { MainExchange, bytesOf, observe } = require("./exchange.cjs");
const { MAX_HOPS, nextHop } = require("./redirects.cjs");

/** @typedef {import("./redirects.cjs").Hop} Hop */
/** @typedef {import("../../shared/mocks.cjs").Answer} Answer */

const ABORTED = "net::ERR_ABORTED";

/** @param {Electron.ClientRequestConstructorOptions & {href?: string}} options */
function addressOf({ url, href, protocol, host, hostname, port, path }) {
  const authority = host || `${hostname || "localhost"}${port ? `:${port}` : ""}`;
  const { pathname, search } = new URL(path || "/", "http://localhost");
  return String(url || href || `${(protocol || "http").replace(":", "")}://${authority}${pathname}${search}`);
}

/** @param {NonNullable<Answer["response"]>} response */
function messageOf({ status, phrase, headers, body }) {
  const cookie = headers["set-cookie"];
  return Object.assign(Readable.from(body ? [Buffer.from(body)] : [], { objectMode: false }), {
    statusCode: status,
    statusMessage: phrase,
    headers: { ...headers, ...(cookie && { "set-cookie": [cookie] }) },
    rawHeaders: Object.entries(headers).flat(),
    httpVersion: "1.1",
    httpVersionMajor: 1,
    httpVersionMinor: 1,
  });
}

class NetRequest {
  /** @type {MainExchange | undefined} The row of the current hop. */
  #exchange;
  /** @type {Promise<Answer> | undefined} Only where a rule may apply; until then Electron gets nothing. */
  #answer;
  /** @type {Buffer[]} The body of a mocked request, which a redirect may send on. */
  #body = [];
  /** @type {Electron.ClientRequest | undefined} Goes to the server after a mocked redirect. */
  #onward;
  /** @type {Readable | undefined} */
  #mockedResponse;
  #playingRedirect = false;
  #follows = false;
  #written = false;
  #aborted = false;
  #hops = 0;

  /**
   * @param {import("../../utility/agent.cjs").AnyAgent} agent
   * @param {import("../../shared/mocks.cjs").Mocks} mocks
   * @param {any} request
   * @param {string | Electron.ClientRequestConstructorOptions} given
   * @param {(options: object) => Electron.ClientRequest} create Makes a request that is not watched.
   */
  constructor(agent, mocks, request, given, create) {
    this.agent = agent;
    this.mocks = mocks;
    this.request = request;
    this.create = create;
    this.options = typeof given === "string" ? { url: new URL(given).href } : { ...given };
    /** @type {Hop} */
    this.hop = { method: (this.options.method || "GET").toUpperCase(), url: addressOf(this.options) };
    /** @type {Map<string, string>} A request does not list its headers. */
    this.names = new Map(Object.keys(this.options.headers ?? {}).map((name) => [name.toLowerCase(), name]));

    // Node calls these two on every writable stream, however the app feeds it.
    agent.wrap(request, "_write", (write, _, [chunk, encoding, done]) => {
      const bytes = bytesOf(chunk, encoding);
      agent.guard(() => this.#begin().data("request", bytes))();
      if (this.#answer) this.#body.push(Buffer.from(bytes));
      this.#pass(() => write.call(request, chunk, encoding, done), done);
    });
    agent.wrap(request, "_final", (final, _, [done]) => {
      agent.guard(() => this.#begin())();
      this.#written = true;
      this.#pass(
        () => final.call(request, done),
        done,
        (answer) => this.#play(answer),
      );
    });
    agent.wrap(request, "emit", (emit, _, args) => {
      const after = agent.guard(() => this.#onEvent(args[0], args.slice(1)))();
      try {
        return Reflect.apply(emit, request, args);
      } finally {
        if (after) agent.guard(after)();
      }
    });
    agent.wrap(request, "followRedirect", (follow) => {
      if (this.#onward) this.#onward.followRedirect();
      else if (!this.#playingRedirect) follow.call(request);
      this.#follows = true;
    });
    observe(agent, request, "setHeader", (name) => this.names.set(String(name).toLowerCase(), name));
    observe(agent, request, "abort", () => {
      this.#aborted = true;
      this.#exchange?.close(ABORTED);
      this.#onward?.abort();
      this.#mockedResponse?.destroy();
    });
  }

  /** @returns {Record<string, string>} */
  #headers() {
    const pairs = [...this.names].map(([key, name]) => [name, this.request.getHeader(key)]);
    return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
  }

  /** @param {Hop} hop */
  #open(hop) {
    this.hop = hop;
    const start = { ...hop, type: "net", requestHeaders: headerText(this.#headers()) };
    this.#exchange = new MainExchange(this.agent, { ...start, after: this.#exchange?.key });
    return this.#exchange;
  }

  #begin() {
    if (this.#exchange) return this.#exchange;
    const exchange = this.#open(this.hop);
    if (this.mocks.matches(this.hop.method, this.hop.url)) this.#answer = this.#ask();
    return exchange;
  }

  async #ask() {
    const answer = await this.mocks.ask(this.hop);
    if (answer.mocked) this.#exchange?.update({ mocked: true });
    return answer;
  }

  /**
   * Lets Electron have a step of the upload, unless a rule stands in for the server.
   * @param {() => void} send
   * @param {(error?: unknown) => void} done
   * @param {(answer: Answer) => void} [instead]
   */
  #pass(send, done, instead) {
    if (!this.#answer) return send();
    this.#answer
      .then(async (answer) => {
        if (answer.abort || answer.response) {
          done();
          return instead?.(answer);
        }
        await answer.due;
        if (!this.request.destroyed) send();
      })
      .catch(done);
  }

  /**
   * @param {string} event
   * @param {any[]} args
   * @returns {(() => void) | undefined} What to do when the app's listeners have run.
   */
  #onEvent(event, args) {
    const exchange = this.#exchange;
    if (!exchange) return undefined;
    if (event === "response") return this.#onResponse(exchange, args[0]);
    if (event === "error") exchange.close(args[0]);
    // A request is also closed as soon as it is sent, long before its response.
    if (event === "close" && (!this.#written || (this.#answer && !this.request.writableFinished)))
      exchange.close(ABORTED);
    if (event !== "redirect") return undefined;
    const [status, method, url, headers] = args;
    exchange.respond({ status, responseHeaders: headerText(headers) });
    exchange.close();
    this.#follows = this.options.redirect !== "manual";
    return () => void (this.#follows && !this.#aborted && this.#open({ method, url }));
  }

  /**
   * @param {MainExchange} exchange
   * @param {Electron.IncomingMessage & Readable} response
   */
  #onResponse(exchange, response) {
    const head = {
      status: response.statusCode,
      statusText: response.statusMessage,
      responseHeaders: headerText(response.rawHeaders ?? response.headers),
      protocol: response.httpVersionMajor ? `http/${response.httpVersion}` : undefined,
    };
    exchange.respond(head, true);
    observe(this.agent, response, "push", (chunk) =>
      chunk === null ? exchange.close() : exchange.receive(bytesOf(chunk)),
    );
    observe(this.agent, response, "destroy", (error) => exchange.close(error ?? ABORTED));
    // This fills the stream's buffer and takes nothing out, so a short body shows even if it is never read.
    return () => void response.read(0);
  }

  /** @param {Answer} answer */
  async #play({ abort, response, due }) {
    await due;
    // From a task of its own, so that a listener's exception is the app's uncaught error, as usual.
    setImmediate(() => {
      if (this.#aborted) return;
      if (abort) return this.#fail("net::ERR_FAILED");
      if (!response) return this.#sendOnward();
      const next = nextHop(this.hop, response);
      if (next) return this.#playRedirect(next, response);
      this.#mockedResponse = messageOf(this.hop.method === "HEAD" ? { ...response, body: "" } : response);
      this.request.emit("response", this.#mockedResponse);
    });
  }

  /**
   * @param {Hop} next
   * @param {NonNullable<Answer["response"]>} response
   */
  #playRedirect(next, { status, headers }) {
    if (++this.#hops > MAX_HOPS) return this.#fail("net::ERR_TOO_MANY_REDIRECTS");
    if (this.options.redirect === "error")
      return this.#fail("Attempted to redirect, but redirect policy was 'error'");
    if (next.method !== this.hop.method) this.#body = [];
    const lists = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value]]));
    this.#playingRedirect = true;
    this.request.emit("redirect", status, next.method, next.url, lists);
    this.#playingRedirect = false;
    if (this.#aborted) return;
    if (!this.#follows) return this.#fail("Redirect was cancelled");
    if (this.mocks.matches(next.method, next.url)) this.#ask().then((answer) => this.#play(answer));
    else this.#sendOnward();
  }

  /** A request's address is fixed, so the hop after a mocked redirect takes a request of its own. */
  #sendOnward() {
    try {
      this.#onward = this.create({ ...this.options, ...this.hop, headers: this.#headers() });
    } catch {
      return this.#fail("net::ERR_UNSAFE_REDIRECT");
    }
    const onward = /** @type {any} */ (this.#onward);
    for (const event of ["response", "redirect", "error"])
      onward.on(event, (/** @type {unknown[]} */ ...args) => this.request.emit(event, ...args));
    onward.on("login", (/** @type {unknown} */ info, /** @type {() => void} */ answer) => {
      if (!this.request.emit("login", info, answer)) answer();
    });
    onward.end(this.#body.length ? Buffer.concat(this.#body) : undefined);
  }

  /** @param {string} message */
  #fail(message) {
    this.request.emit("error", new Error(message));
  }
}

exports.NetRequest = NetRequest;
