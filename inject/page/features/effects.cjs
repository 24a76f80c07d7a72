// Watches a frame during an action: what the action changed, and what it still has under way.

const { BACKGROUND } = require("../../shared/trail.cjs");
const propagation = require("../effects/propagation.cjs");
const { state, enter, leave, setTimeout, clearTimeout } = require("../effects/cause.cjs");
const changes = require("../effects/changes.cjs");
const habits = require("../effects/habits.cjs");
const { declared, listenOnWindow } = require("../installing.cjs");

const HOVER = "pointerover pointerout pointermove mouseover mouseout mousemove".split(" ");
const INPUT =
  `pointerdown pointerup mousedown mouseup click dblclick auxclick contextmenu wheel keydown keypress
  keyup beforeinput input change copy cut paste dragstart dragenter dragover drop dragend`.split(/\s+/);
const SCROLL_KEY = /^(Page|Arrow|Home|End| )/;
const PASSIVE = { capture: true, passive: true };
const FRAME_MS = 50;

const { requestAnimationFrame, MessageChannel } = globalThis;
const { postMessage } = MessagePort.prototype;
const wall = Date.now;
/** Whether there may have been input since the last look. Only then does a look wait for a paint. */
let undrawn = false;
/** In a frame whose sandbox allows no scripts, a callback never runs, and logs an error instead. */
const scripted =
  matchMedia("(scripting)").matches ||
  // Chromium before 120 does not know that query.
  (!matchMedia("(scripting: none)").matches && (window === top || origin !== "null"));
/** @type {(() => void)[]} */
const turns = [];
/** @type {MessagePort} */
let port;

/** Let the tasks run that are queued by now, such as the report of an unhandled rejection. */
function turn() {
  return new Promise((resolve) => {
    turns.push(() => resolve(undefined));
    postMessage.call(port, 0);
  });
}

/**
 * Take some turns, and two more if the last work ended meanwhile: its rejection is queued behind them.
 * @param {import("../effects/cause.cjs").TrackedAction} action
 * @param {number} count
 */
async function drain(action, count) {
  let ended = false;
  action.wake = () => {
    ended = true;
  };
  for (let taken = 0; taken < count; taken++) await turn();
  if (ended && !action.pending.size) await drain(action, 2);
}

/**
 * @param {number} ms
 * @param {(done: () => void) => void} wait
 */
function atMost(ms, wait) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    wait(() => resolve(clearTimeout(timer)));
  });
}

/** @param {Event} event */
function onInput(event) {
  const { action } = state;
  // Playwright makes up `input` and `change` for a select.
  if (!action || !(event.isTrusted || event.type === "input" || event.type === "change")) return;
  const hovers = HOVER.includes(event.type) && !(/** @type {MouseEvent} */ (event).buttons);
  if (hovers && action.input !== "hover") return enter(BACKGROUND);
  enter(action.own);
  action.event = event;
  undrawn = true;
  if (!action.reached) {
    changes.restart();
    action.reached = wall();
  }
  const scrolls = event.type === "wheel" || SCROLL_KEY.test(/** @type {KeyboardEvent} */ (event).key);
  if (scrolls && (event.type === "wheel" || !changes.found().size)) action.paints = 3;
  changes.onInput(event);
}

/** What the app does about a scroll is the action's, if the scroll is. */
function onScroll() {
  state.stirred = wall();
  if (state.action?.input === "scroll" || state.action?.paints) enter(state.action.own);
}

function listen() {
  for (const type of [...HOVER, ...INPUT]) listenOnWindow(type, onInput, PASSIVE);
  listenOnWindow("scroll", onScroll, PASSIVE);
}

/** @param {{id: number, input: string}} action An id is used again to go on after a dialog. */
function begin({ id, input }) {
  if (state.action?.id === id) return;
  end();
  changes.begin();
  undrawn = input === "scroll";
  state.action = {
    id,
    input,
    own: { id, sure: true, trail: [] },
    unknown: { id, sure: false, trail: [] },
    pending: new Map(),
    later: new Map(),
    spans: [],
    requests: [],
    reached: 0,
    sent: 0,
    heard: 0,
    paints: 0,
    repeats: false,
    wake: () => {},
  };
  // Again, since document.open() removes every listener.
  listen();
  propagation.linkPreload(true);
}

function end() {
  leave();
  state.action = undefined;
  changes.end();
  propagation.linkPreload(false);
}

/** @param {{id: number, ms: number}} args Answers once nothing is under way, or after `ms`. */
async function look({ id, ms }) {
  const { action } = state;
  if (action?.id !== id) return null;
  const deadline = wall() + ms;
  // Scroll events and observers come with the next frame.
  if (undrawn && (action.input === "scroll" || !changes.found().size)) action.paints ||= 1;
  undrawn = false;
  const waited = action.pending.size > 0 || action.paints > 0;
  await drain(action, 1);
  while ((action.pending.size || action.paints) && wall() < deadline) {
    if (action.paints) {
      await atMost(FRAME_MS, (done) => requestAnimationFrame(done));
      action.paints = Math.max(action.paints - 1, 0);
    } else {
      await atMost(deadline - wall(), (done) => {
        action.wake = done;
      });
    }
    await drain(action, 2);
  }
  leave();
  return {
    changes: [...changes.keep()],
    doubted: changes.inDoubt(),
    undecided: habits.undecided(),
    reached: action.reached,
    pending: [...new Set(action.pending.values()), ...(action.paints ? [""] : [])],
    later: [...action.later.values()].slice(0, 3),
    spans: action.spans.splice(0),
    requests: action.requests.splice(0),
    waited,
    sent: action.sent,
    heard: action.heard,
    repeats: action.repeats,
  };
}

function install() {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => turns.shift()?.();
  port = channel.port2;
  propagation.install();
  changes.install();
  listen();
}

const commands = declared({ "effects.begin": begin, "effects.look": look, "effects.end": end });

module.exports = scripted ? { install, commands } : {};
