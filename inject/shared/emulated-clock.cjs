// A clock that runs ahead of the real one, or behind it, with timers that can be brought forward.
//
// Pages and workers get the function as source, so it uses nothing from outside itself.

/**
 * @typedef {object} EmulatedClock
 * @property {(offset: number) => void} set How many milliseconds it is ahead. Timers do not notice.
 * @property {(ms: number) => Promise<number>} advance Brings timers forward. Each that is then due fires
 *   once, as after a sleep. Answers how many those were.
 * @property {(earlier: Iterable<Earlier>) => void} adopt Follows those of these that it does not know.
 * @property {() => void} stop Puts everything back, and the timers on their real schedules.
 * @property {(owner: any, name: string, around: Around) => void} wrap Until `stop`.
 * @property {(id: unknown) => void} restarted For a timer that begins its wait anew.
 */
/**
 * A timer that was set before the clock, or through a `setTimeout` that the app has kept from then.
 * @typedef {object} Earlier
 * @property {any} id
 * @property {number} delay
 * @property {boolean} repeats
 * @property {number} due By the real clock.
 * @property {() => unknown} call What it calls when it is due, which can be replaced.
 * @property {() => boolean} isOver
 */
/** @typedef {(original: Function, receiver: any, args: any[]) => unknown} Around */

/**
 * @param {any[]} [owners] Those that have the timer functions.
 * @returns {EmulatedClock} This context's, which starts at the real time if there was none.
 */
function emulatedClock(owners = [globalThis]) {
  const KEY = Symbol.for("electroscope.clock");
  const scope = /** @type {any} */ (globalThis);
  if (scope[KEY]) return scope[KEY];
  // A shorter timer is over before anyone could bring it forward.
  const SHORTEST_MS = 50;
  const { Date: RealDate, setTimeout, clearTimeout, Temporal } = scope;
  const { apply, construct } = Reflect;
  const realNow = RealDate.now;
  /** @type {(() => void)[]} */
  const undo = [];
  let offset = 0;
  let running = true;
  const now = () => Math.floor(realNow() + offset);

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(old: any) => unknown} make
   * @param {"value" | "get"} [part]
   */
  function replace(owner, name, make, part = "value") {
    const own = owner && Object.getOwnPropertyDescriptor(owner, name);
    if (!own?.[part] || !own.configurable) return;
    const ours = make(own[part]);
    Object.defineProperty(owner, name, { ...own, [part]: ours });
    undo.push(() => {
      if (Object.getOwnPropertyDescriptor(owner, name)?.[part] === ours)
        Object.defineProperty(owner, name, own);
    });
  }

  /** @type {(original: Function, around: Around) => Function} The app may keep it beyond `stop`. */
  const standIn = (original, around) =>
    new Proxy(original, {
      apply: (target, receiver, args) => (running ? around : apply)(target, receiver, args),
    });
  /** @type {EmulatedClock["wrap"]} */
  const wrap = (owner, name, around) => replace(owner, name, (original) => standIn(original, around));

  // The real `Date` is left as it is, for the agents that hold it.
  const shiftedNow = standIn(realNow, now);
  const ShiftedDate = new Proxy(RealDate, {
    construct: (target, args, newTarget) => construct(target, args.length ? args : [now()], newTarget),
    apply: () => String(new RealDate(now())),
    get: (target, key) => (key === "now" && target.now === realNow ? shiftedNow : target[key]),
  });
  replace(scope, "Date", () => ShiftedDate);
  replace(RealDate.prototype, "constructor", () => ShiftedDate);
  /** @type {Around} */
  const formatNow = (format, receiver, [date = now()]) => apply(format, receiver, [date]);
  wrap(Intl.DateTimeFormat.prototype, "formatToParts", formatNow);
  /** @type {Around} */
  const getFormat = (get, receiver) => standIn(apply(get, receiver, []), formatNow);
  replace(Intl.DateTimeFormat.prototype, "format", (get) => standIn(get, getFormat), "get");
  const instant = () => Temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (zone = Temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  wrap(Temporal?.Now, "instant", instant);
  wrap(Temporal?.Now, "zonedDateTimeISO", (_read, _receiver, [zone]) => zoned(zone));
  for (const kind of ["DateTime", "Date", "Time"])
    wrap(Temporal?.Now, `plain${kind}ISO`, (_read, _receiver, [zone]) => zoned(zone)[`toPlain${kind}`]());

  /**
   * The real timer stays, since the app holds its id. While one of ours stands in, it does nothing.
   * @typedef {{id: any, delay: number, repeats: boolean, due: number, run: () => void, isOver: () => boolean, ours?: any, fired?: boolean}} Timer
   */
  /** @type {Map<unknown, Timer>} */
  const timers = new Map();
  /** @type {WeakMap<object, Timer>} Node's can be started again after they have fired. */
  const byHandle = new WeakMap();

  /** @param {unknown} id */
  function forget(id) {
    const timer = timers.get(id);
    if (!timer) return;
    clearTimeout(timer.ours);
    timer.ours = undefined;
    timers.delete(id);
  }

  /** @param {Timer} timer */
  function ticked(timer) {
    timer.due = realNow() + timer.delay;
    if (!timer.repeats) forget(timer.id);
  }

  /** @param {Timer} timer It has fired early. Node's stays, since `refresh` can start it again. */
  function spend(timer) {
    timer.fired = true;
    if (typeof timer.id !== "object") clearTimeout(timer.id);
  }

  /** @param {Timer} timer */
  function standInFor(timer) {
    clearTimeout(timer.ours);
    const fire = () => {
      // There are more ways to cancel one than the functions that are wrapped.
      if (timer.isOver()) return forget(timer.id);
      ticked(timer);
      if (timer.repeats) standInFor(timer);
      else spend(timer);
      timer.run();
    };
    timer.ours = setTimeout(fire, Math.max(timer.due - realNow(), 0));
  }

  /** @param {Timer} timer Its real one is due. */
  function onTime(timer) {
    if (timer.ours !== undefined || timer.fired) return;
    ticked(timer);
    timer.run();
  }

  /** @param {Timer} timer */
  function keep(timer) {
    timers.set(timer.id, timer);
    if (typeof timer.id === "object") byHandle.set(timer.id, timer);
    return timer;
  }

  /** @type {(repeats: boolean) => Around} */
  const follow = (repeats) => (set, receiver, args) => {
    const [callback, given, ...rest] = args;
    const delay = typeof given === "number" || typeof given === "string" ? Number(given) : 0;
    if (typeof callback !== "function" || !(delay >= SHORTEST_MS && delay < 2 ** 31))
      return apply(set, receiver, args);
    const id = apply(set, receiver, [() => onTime(timer), delay]);
    const run = () => apply(callback, typeof id === "object" ? id : scope, rest);
    const timer = keep({ id, delay, repeats, due: realNow() + delay, run, isOver: () => id._destroyed });
    return id;
  };
  /** @type {Around} */
  const cancel = (clear, receiver, args) => {
    forget(args[0]);
    return apply(clear, receiver, args);
  };
  for (const owner of owners) {
    wrap(owner, "setTimeout", follow(false));
    wrap(owner, "setInterval", follow(true));
    wrap(owner, "clearTimeout", cancel);
    wrap(owner, "clearInterval", cancel);
  }

  /** @type {EmulatedClock} */
  const clock = {
    wrap,
    set(ahead) {
      offset = ahead;
    },
    adopt(earlier) {
      const standIns = new Set([...timers.values()].map((timer) => timer.ours));
      for (const one of earlier) {
        const { id, delay, repeats, due, call, isOver } = one;
        if (delay < SHORTEST_MS || timers.has(id) || standIns.has(id) || byHandle.get(Object(id))?.fired)
          continue;
        const timer = keep({ id, delay, repeats, due, run: call, isOver });
        one.call = () => onTime(timer);
      }
    },
    async advance(ms) {
      const moved = [...timers.values()].filter((timer) => !timer.isOver()).sort((a, b) => a.due - b.due);
      for (const timer of moved) timer.due -= ms;
      const due = moved.filter((timer) => timer.due <= realNow()).length;
      moved.forEach(standInFor);
      if (due) await new Promise((resolve) => setTimeout(resolve, 0));
      return due;
    },
    restarted(id) {
      const timer = byHandle.get(Object(id));
      if (!timer) return;
      forget(id);
      timers.set(id, Object.assign(timer, { due: realNow() + timer.delay, fired: false }));
    },
    stop() {
      running = false;
      offset = 0;
      for (const id of [...timers.keys()]) forget(id);
      for (const step of undo) step();
      delete scope[KEY];
    },
  };
  Object.defineProperty(scope, KEY, { value: clock, configurable: true });
  return clock;
}

module.exports = { emulatedClock };
