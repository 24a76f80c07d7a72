// Notes the events that a drag causes, and pairs them with the steps that were sent.

const { describe } = require("./naming.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const { Blocks } = require("./blocks.cjs");
const { ours } = require("./listeners.cjs");
const { hitAt } = require("./scene.cjs");

/** @typedef {import("./recorder.cjs").Sent} Sent */
/** @typedef {"down" | "move" | "up"} Kind */
/**
 * @typedef {object} Moment The events of one position of the pointer.
 * @property {Kind} kind
 * @property {number} x
 * @property {number} y
 * @property {Record<string, any>} received
 * @property {Record<string, any>} [state] The page just before the next moment's handlers ran.
 */

/** @type {Record<string, Kind>} */
const KINDS = {
  pointerdown: "down",
  mousedown: "down",
  pointermove: "move",
  mousemove: "move",
  dragenter: "move",
  dragover: "move",
  pointerup: "up",
  mouseup: "up",
  drop: "up",
};
/** These carry no position of their own, or not the pointer's. */
const SIDE_EVENTS = ["pointercancel", "lostpointercapture", "dragstart", "drag", "dragleave", "dragend"];
const FRAMES = new Set(["iframe", "frame", "webview", "embed", "object"]);
const MAX_ERRORS = 10;

class Events {
  /** @type {{message: string, stack: string, during: string | null, late: boolean}[]} */
  errors = [];
  /** @type {import("../../protocol").NativeDrag | null} The browser's own drag, if one began. */
  native = null;
  /** @type {{handle: string[], window: string[]}} The types of press event that got as far as each. */
  reached = { handle: [], window: [] };
  released = false;
  /** @type {Moment[]} */
  #moments = [];
  /** @type {Event | null} */
  #event = null;
  /** @type {DragEvent | null} */
  #over = null;
  #abort = new AbortController();
  #onMoment = () => {};
  #listeners;
  #state;
  #inDeferred;

  /**
   * @param {InstanceType<typeof import("./listeners.cjs").Listeners>} listeners
   * @param {() => Record<string, any>} state Measures the page.
   * @param {() => boolean} inDeferred Whether a callback that a handler scheduled is running.
   */
  constructor(listeners, state, inDeferred) {
    this.#listeners = listeners;
    this.#state = state;
    this.#inDeferred = inDeferred;
    this.blocks = new Blocks(listeners, (index) => this.#moments.at(-1)?.received.blocks?.push(index));
    const options = { capture: true, passive: true, signal: this.#abort.signal };
    for (const type of [...Object.keys(KINDS), ...SIDE_EVENTS]) {
      addEventListener(
        type,
        ours((event) => event.isTrusted && this.#note(event)),
        options,
      );
    }
    addEventListener(
      "error",
      (event) => event instanceof ErrorEvent && this.#failed(event.error ?? event.message),
      options,
    );
    addEventListener("unhandledrejection", (event) => this.#failed(event.reason), options);
  }

  /**
   * Notes whether the press gets to the handle, and back up to the window, or is stopped on the way.
   * @param {Element | null} handle
   */
  followPress(handle) {
    const options = { passive: true, signal: this.#abort.signal };
    for (const type of ["pointerdown", "mousedown"]) {
      const note = (/** @type {string[]} */ types) => ours(() => types.push(type));
      handle?.addEventListener(type, note(this.reached.handle), { ...options, capture: true });
      addEventListener(type, note(this.reached.window), options);
    }
  }

  stop() {
    this.#abort.abort();
    this.blocks.stop();
  }

  /**
   * Resolves once the pointer is at a point.
   * @param {import("./scene.cjs").Point} point
   * @returns {Promise<void>}
   */
  arrival(point) {
    return new Promise((resolve) => {
      this.#onMoment = () => {
        const moment = this.#moments.at(-1);
        if (moment && Math.hypot(moment.x - point.x, moment.y - point.y) < 0.99) resolve();
      };
      this.#onMoment();
    });
  }

  inHandler() {
    return Boolean(this.#event?.eventPhase);
  }

  /** @param {any} error */
  #failed(error) {
    const message = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
    if (this.errors.length >= MAX_ERRORS || message.startsWith("ResizeObserver loop")) return;
    const caused = this.inHandler() || this.#inDeferred();
    const during = caused ? (this.#event?.type ?? null) : null;
    if (this.errors.some((known) => known.message === message && known.during === during)) return;
    this.errors.push({
      message: message.slice(0, 300),
      stack: String(error?.stack ?? ""),
      during,
      late: !this.inHandler(),
    });
  }

  /** @param {PointerEvent & DragEvent} event */
  #note(event) {
    this.#readNative();
    this.#event = event;
    const { type, clientX: x, clientY: y } = event;
    const kind = KINDS[type];
    const path = event.composedPath();
    const target = path.find((node) => node instanceof Element) ?? document.documentElement;
    let moment = this.#moments.at(-1);
    // The mouse event that follows a pointer event has the same position, less its fraction.
    const isSame = moment?.kind === kind && Math.abs(moment.x - x) < 1 && Math.abs(moment.y - y) < 1;
    if (kind && !(isSame && !moment?.received.events.includes(type))) {
      if (moment) moment.state = this.#state();
      const captured = type.startsWith("pointer") && target.hasPointerCapture(event.pointerId);
      const heard = this.#listeners.on(path, event instanceof DragEvent ? ["over", "drop"] : [kind, "leave"]);
      moment = {
        kind,
        x,
        y,
        received: { events: [], target: describe(target), captured, heard, blocks: [] },
      };
      this.#moments.push(moment);
      this.#onMoment();
    }
    moment?.received.events.push(type);
    this.released ||= kind === "up";
    if (type === "dragstart") this.#startNative(event, target);
    else if (type === "dragover") this.#over = event;
    else if (type === "drop" && this.native) this.native.dropped = describe(target);
  }

  /**
   * @param {DragEvent} event
   * @param {Element} target
   */
  #startNative(event, target) {
    const isText =
      !(event.composedPath()[0] instanceof Element) || !(/** @type {HTMLElement} */ (target).draggable);
    const explicit = target.getAttribute("draggable") === "true";
    const what = isText
      ? "selection"
      : explicit
        ? "draggable"
        : target.localName === "img"
          ? "image"
          : "link";
    this.native = { source: describe(target), what, prevented: false, dropped: null, over: null };
  }

  /** What the app made of a drag event can be read only after its handlers have run. */
  #readNative() {
    if (!this.native) return;
    if (this.#event?.type === "dragstart") this.native.prevented = this.#event.defaultPrevented;
    if (!this.#over) return;
    const { target, defaultPrevented, dataTransfer } = this.#over;
    this.native.over = {
      target: target instanceof Element ? describe(target) : "document",
      accepted: defaultPrevented,
      effectAllowed: dataTransfer?.effectAllowed,
      dropEffect: dataTransfer?.dropEffect,
    };
    this.#over = null;
  }

  /**
   * One record for each step that was sent, whether or not this frame received it.
   * @param {Sent[]} sent
   * @returns {import("../../protocol").Step[]}
   */
  pairWith(sent) {
    this.#readNative();
    const current = this.#state();
    const moments = this.#moments;
    // An ended native drag is told with no position, so the release gets a moment to be noted in.
    this.#moments = [{ kind: "up", x: Number.NaN, y: Number.NaN, received: { events: [] } }];
    let state = moments[0]?.state ?? current;
    let next = 0;
    return sent.map((step, position) => {
      const kind = step.phase === "down" || step.phase === "up" ? step.phase : "move";
      const isIt = (/** @type {Moment} */ moment) =>
        moment.kind === kind && Math.abs(moment.x - step.x) < 1.01 && Math.abs(moment.y - step.y) < 1.01;
      const index = moments.findIndex((moment, at) => at >= next && isIt(moment));
      const passed = index < 0 ? [] : moments.slice(next, index + 1).map((moment) => moment.state);
      if (index >= 0) [next, state] = [index + 1, moments[index].state ?? current];
      const isLast = position === sent.length - 1;
      const since = (/** @type {string} */ key) =>
        [...passed, isLast ? current : null].flatMap((measured) => measured?.[key] ?? []);
      const page = { ...(isLast ? current : state), replaced: since("replaced"), styled: since("styled") };
      if (index >= 0) return { ...step, ...page, ...moments[index].received };
      const hit = hitAt(step);
      const frame = hit && ancestry(hit).findLast((element) => FRAMES.has(element.localName));
      return { ...step, ...page, frame: frame ? describe(frame) : null };
    });
  }
}

module.exports = { Events };
