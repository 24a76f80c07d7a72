// Records one drag. It gathers facts and judges nothing; the controller's verdicts read the trace.

const { componentsOf } = require("../components/adapters.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const { commitListeners } = require("../components/react/roots.cjs");
const { Callbacks } = require("./callbacks.cjs");
const { Changes } = require("./changes.cjs");
const { Closures } = require("./closures.cjs");
const { rangeInput } = require("./controls.cjs");
const { Deferred, afterRender, nextFrame, nextTask, now, within } = require("./deferred.cjs");
const { Events } = require("./events.cjs");
const { announcedRange, cssLimits, scaleAround, scalerOf, writtenStyles } = require("./limits.cjs");
const { Listeners, canList, isListening, vainListeners } = require("./listeners.cjs");
const { describe } = require("./naming.cjs");
const { numbersAround } = require("./numbers.cjs");
const {
  areOne,
  clipperOf,
  coveringPseudo,
  freePointOf,
  hitAt,
  isBrowsers,
  isResizeCorner,
  isText,
  isWithin,
  liesAt,
  survey,
} = require("./scene.cjs");
const { Tracked } = require("./tracked.cjs");

/** @typedef {import("./scene.cjs").Point} Point */
/** @typedef {import("../../protocol").Sent} Sent */

const MAX_HOLD_MS = 1000;
/** The longest timer of the app's that a rest waits for. */
const MAX_LATE_WORK_MS = { brief: 150, full: 600 };
const MAX_REST_MS = 1500;
/** A move that a frame takes never arrives. */
const MAX_ARRIVAL_MS = 100;
const MAX_OFFSET_PX = 16;
const GEOMETRY =
  /^(--|(min|max)?(width|height)$|left|right|top|bottom|flex|grid|margin|padding|inset|trans(form|late)$)/i;
/** How long a handle that is not at the pointer must be still, for work that no timer of ours shows. */
const QUIET_MS = { brief: 0, full: 80 };

class Recorder {
  /** @type {import("../../protocol").Step[]} */
  #steps = [];
  #commits = 0;
  /** The distance that the handle has kept from the pointer at earlier rests. */
  #offset = [0, 0];
  #lagged = false;
  #unheard;
  /** @type {InstanceType<typeof Closures> | null} */
  #closures = null;
  #countCommit = () => {
    this.#commits++;
  };

  /**
   * @param {Point} press
   * @param {Point} end
   * @param {Element | null} aimed
   * @param {Element | null} detect
   */
  constructor(press, end, aimed, detect) {
    const { rects, pressed, grip, nearby, region } = survey(press, aimed, detect);
    const handle = aimed ?? grip ?? pressed;
    const tracked = new Tracked(rects, pressed);
    const line = pressed ? ancestry(pressed) : [];
    const scaler = handle && scalerOf(handle);
    const beneath = aimed ?? nearby;
    const absent = beneath !== null && !isWithin(pressed, beneath) && !liesAt(beneath, press);
    this.#unheard = canList() && !isListening([...line, document, window]) && !isBrowsers(line, press);
    this.press = press;
    this.end = end;
    this.ends = { pressed, target: hitAt(end) };
    this.callbacks = new Callbacks();
    this.tracked = tracked;
    this.scene = {
      viewport: [innerWidth, innerHeight],
      handle: tracked.add(handle),
      aimed: tracked.add(aimed),
      pressed: tracked.add(pressed),
      nearby: tracked.add(nearby),
      detect: tracked.add(detect),
      region: tracked.add(region),
      target: this.ends.target && describe(this.ends.target),
      onHandle: handle !== null && pressed !== null && (isWithin(pressed, handle) || areOne(handle, pressed)),
      cursor: pressed ? getComputedStyle(pressed).cursor : "auto",
      inert: beneath !== null && getComputedStyle(beneath).pointerEvents === "none",
      freePoint: beneath && !isWithin(pressed, beneath) ? freePointOf(beneath) : null,
      pseudo: pressed && isWithin(beneath, pressed) ? coveringPseudo(pressed) : "",
      absent,
      clipper: absent ? tracked.add(clipperOf(beneath, press)) : null,
      scaler: scaler && { ...scaler, element: Number(tracked.add(scaler.element)) },
      disabled: handle?.matches(":disabled") ?? false,
      rangeInput: rangeInput(handle),
      resizeCorner: isResizeCorner(pressed, press),
      canvas: pressed?.localName === "canvas",
      vainListeners: vainListeners(handle),
      listenersKnown: canList(),
      selection: String(getSelection() ?? "").slice(0, 60),
    };
    for (const element of [handle, nearby, detect]) tracked.addAround(element);
    if (handle && this.isSplitter()) tracked.addInnerMinimums(handle);
    this.scrollers = [...new Set([...line, ...(handle ? ancestry(handle) : [])])].map((element) => ({
      element,
      left: element.scrollLeft,
      top: element.scrollTop,
    }));
    this.madeBy = (handle ? componentsOf(handle) : []).map(({ definition, key }) => ({ definition, key }));
    this.numbers = numbersAround([handle, nearby].filter((element) => element !== null));
    this.listeners = new Listeners([...new Set([...line, ...tracked.nodes])], (element) =>
      tracked.add(element),
    );
    this.changes = new Changes(
      handle,
      this.ends.target,
      (element) => tracked.addTouched(element),
      () => !this.events.released,
      rects,
    );
    /** @type {InstanceType<typeof Events>} */
    this.events = new Events(
      this.listeners,
      () => this.#state(),
      () => this.deferred.running,
    );
    /** @type {InstanceType<typeof Deferred>} */
    this.deferred = new Deferred(() => this.events.inHandler());
    this.events.followPress(handle);
    commitListeners.add(this.#countCommit);
  }

  stop() {
    commitListeners.delete(this.#countCommit);
    for (const part of [this.events, this.deferred, this.changes]) part.stop();
  }

  get closures() {
    this.#closures ??= new Closures([this.ends.pressed, this.ends.target]);
    return this.#closures;
  }

  isSplitter() {
    const { handle, cursor } = this.scene;
    return cursor.endsWith("-resize") || (handle !== null && this.tracked.table[handle].grip === "splitter");
  }

  /** Whether nothing has listened to the drag so far, so that there is no answer to wait for. */
  isUnheard() {
    // A listener in a preload's world cannot be listed, and shows only by what it moves.
    this.#unheard &&=
      !this.events.native &&
      this.listeners.table.every(({ kind }) => kind === "leave") &&
      this.#offsetFrom(this.press) === null;
    return this.#unheard;
  }

  /** Whether the handle has been at the pointer at every rest, with no frame or timer in between. */
  isPrompt() {
    return !(this.#lagged || this.deferred.used || this.events.native);
  }

  /**
   * Lets the page answer a move that is on its way, and tells whether the next need not either.
   * @param {Point} pointer
   */
  async keepsUp(pointer) {
    await within(MAX_ARRIVAL_MS, this.events.arrival(pointer));
    await afterRender();
    this.#lagged ||= !(this.#isAtPointer(pointer) || this.isUnheard());
    if (!this.isPrompt()) await nextFrame();
    return this.isPrompt();
  }

  /** Chromium holds a mouse move until the next frame, but hands on those of an HTML5 drag as they come. */
  answered() {
    return this.events.native ? nextFrame() : afterRender();
  }

  #state() {
    this.changes.flush();
    const scroll = [0, 0];
    for (const { element, left, top } of this.scrollers) {
      scroll[0] += element.scrollLeft - left;
      scroll[1] += element.scrollTop - top;
    }
    this.deferred.running = false;
    return { ...this.tracked.measure(), scroll, commits: this.#commits, errors: this.events.errors.length };
  }

  /**
   * Whether the handle has moved just as the pointer has, in which case there is nothing to wait for.
   * @param {Point} pointer
   */
  #isAtPointer(pointer) {
    const off = this.#offsetFrom(pointer);
    return off !== null && [[0, 0], this.#offset].some(([x, y]) => Math.hypot(off[0] - x, off[1] - y) < 1);
  }

  /**
   * How much farther than the pointer the handle has moved. Null if it has not moved.
   * @param {Point} pointer
   */
  #offsetFrom(pointer) {
    const { handle, nearby } = this.scene;
    for (const index of [handle, nearby].filter((candidate) => candidate !== null)) {
      const { box, axis, grip } = this.tracked.table[index];
      if (!box || (!grip && index === handle && nearby !== null)) continue;
      const rect = this.tracked.nodes[index].getBoundingClientRect();
      const dx = rect.x + rect.width / 2 - box[0] - box[2] / 2;
      const dy = rect.y + rect.height / 2 - box[1] - box[3] / 2;
      if (Math.hypot(dx, dy) < 0.5) continue;
      return [
        axis === "y" ? 0 : dx - pointer.x + this.press.x,
        axis === "x" ? 0 : dy - pointer.y + this.press.y,
      ];
    }
    return null;
  }

  /** Whether a transition or a finite animation is moving a tracked element. */
  #isAnimating() {
    return document.getAnimations().some(({ effect, playState }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
      if (!effect.target || !this.tracked.nodes.includes(effect.target)) return false;
      const ends = Number(effect.getComputedTiming().endTime) <= MAX_REST_MS;
      return (
        ends && effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => GEOMETRY.test(key)))
      );
    });
  }

  /**
   * Waits until the page has answered the last step.
   * @param {Sent} last
   * @param {"brief" | "full"} patience
   * @returns {Promise<boolean>} Whether it came to rest.
   */
  async #settle(last, patience) {
    await nextTask();
    // A handle that needed no frame to follow needs none to show that it is stuck.
    if (last.phase === "after" && this.isPrompt()) return true;
    const start = now();
    const released = last.phase === "up";
    if (released && this.isUnheard()) await nextFrame();
    if (this.isUnheard()) return true;
    let [seen, stillSince, stillFrames] = ["", start, 0];
    while (now() - start < MAX_REST_MS) {
      const animating = this.#isAnimating();
      const waiting = animating || this.deferred.pending(MAX_LATE_WORK_MS[patience]) !== null;
      // After the release, a handle at the pointer may still be put back by a render or a frame to come.
      const mayLeave = released ? waiting || stillFrames === 0 : animating;
      if (this.#isAtPointer(last) && !mayLeave) return true;
      this.#lagged ||= !released;
      const boxes = JSON.stringify(this.tracked.nodes.map((node) => node.getBoundingClientRect()));
      if (boxes !== seen || waiting) [seen, stillSince, stillFrames] = [boxes, now(), 0];
      else if (stillFrames > 0 && now() - stillSince >= QUIET_MS[patience]) return true;
      await nextFrame();
      await nextTask();
      stillFrames++;
    }
    return false;
  }

  /**
   * Notes the press, and waits out a timer that it started: libraries begin a drag only after such a delay.
   * @param {Sent} press
   * @param {boolean} hold
   */
  async pressed(press, hold) {
    await nextTask();
    const delay = hold ? this.deferred.pending(MAX_HOLD_MS) : null;
    while (delay !== null && this.deferred.pending(MAX_HOLD_MS) !== null) await nextFrame();
    if (delay !== null) await nextTask();
    this.#take([press], false);
    return delay ?? 0;
  }

  /**
   * @param {Sent[]} sent The steps since the last call.
   * @param {"brief" | "full"} patience
   */
  async rest(sent, patience) {
    const last = sent[sent.length - 1];
    this.#take(sent, await this.#settle(last, patience));
    const offset = this.#offsetFrom(last);
    // A handle that glides is taken to have arrived just short, and such shortfalls must not add up.
    if (offset && Math.hypot(...offset) <= MAX_OFFSET_PX && !this.#isAtPointer(last)) this.#offset = offset;
  }

  /**
   * @param {Sent[]} sent
   * @param {boolean} settled
   */
  #take(sent, settled) {
    const steps = this.events.pairWith(sent);
    // The search also meets the listeners of neighbours, which would make the drag a heard one.
    const listening = this.isUnheard() ? [] : this.listeners.added();
    Object.assign(steps[steps.length - 1], { settled, listening });
    this.#steps.push(...steps);
  }

  /**
   * What may be holding an element back on an axis.
   * @param {number} index
   * @param {"x" | "y"} axis
   */
  inspect(index, axis) {
    const { nodes } = this.tracked;
    const handle = nodes[index];
    const written = writtenStyles(nodes, (element) => this.changes.original(element, "style"));
    const beside = [handle.previousElementSibling, handle.nextElementSibling].filter((node) => node !== null);
    const numbers = numbersAround([handle, ...beside, ...written.map(({ element }) => nodes[element])]);
    return {
      limits: cssLimits(handle, this.tracked.suspects(index, axis), axis),
      written,
      range: announcedRange(handle),
      numbers: [...numbers].map(([key, reading]) => ({
        ...reading,
        before: this.numbers.get(key)?.value ?? null,
      })),
      direction: getComputedStyle(handle).direction,
      scale: scaleAround(handle),
    };
  }

  trace() {
    const changes = this.changes.report(this.end);
    const { nodes } = this.tracked;
    const handle = this.scene.handle === null ? null : nodes[this.scene.handle];
    return {
      ...this.scene,
      ...changes,
      elements: this.tracked.table.map((entry, index) => ({
        ...entry,
        touched: this.changes.wasTouched(nodes[index]),
        inHandle: handle?.contains(nodes[index].parentNode) ?? false,
      })),
      listeners: this.listeners.table,
      steps: this.#steps,
      errors: this.events.errors,
      blocks: this.events.blocks.table,
      native: this.events.native,
      reached: this.events.reached,
      selected: String(getSelection() ?? "") !== "",
      selectedText: String(getSelection() ?? "").slice(0, 40),
      inText: isText(this.ends.pressed, this.press),
    };
  }
}

module.exports = { Recorder };
