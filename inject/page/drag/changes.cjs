// Tells what a drag left changed in the page, once passing changes have been undone.

const { describe } = require("./naming.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const { readoutOf } = require("./controls.cjs");
const { gapTo } = require("./scene.cjs");

const LEVELS = 6;
const NEAR_END_PX = 32;
const MAX_NAMED = 5;
const UNSEEN = "head, script, style, defs, [aria-live]";

/** A text that changes this often while the button is held is a clock, a log or a readout. */
const RESTLESS = 4;
/** The attributes that show by themselves. Any other shows, if at all, in a box or in the paint. */
const SHOWN = /^(src|href|d|points|value|checked|open|hidden)$/;
const PAINT = ["background-color", "background-image", "color", "fill", "visibility", "text-decoration-line"];
const MAX_PAINTED = 40;

/** @param {Element} element */
function paintOf(element) {
  const style = getComputedStyle(element);
  return PAINT.map((property) => style.getPropertyValue(property)).join();
}

/** @param {DOMRect | undefined} rect */
function isDrawn(rect) {
  return rect !== undefined && Math.max(rect.width, rect.height) > 1;
}

/**
 * An attribute's value, in a form that can be compared. Writing one property respells a whole `style`.
 * @param {string} name
 * @param {string | null} value
 */
function canonical(name, value) {
  if (name !== "style" || !value) return value ?? "";
  const { style } = document.createElement("div");
  style.cssText = value;
  return style.cssText;
}

/**
 * The same for a node and the like one by which a render has replaced it.
 * @param {Element} element
 * @param {DOMRect | undefined} rect
 */
function lookOf(element, rect) {
  return `${element.localName} ${[rect?.x, rect?.y, rect?.width, rect?.height].map((n) => Math.round(n ?? 0))}`;
}

/** @type {(one: Element, other: Element) => boolean} */
const isLike = (one, other) =>
  one.localName === other.localName && one.classList.length > 0 && one.classList[0] === other.classList[0];

/** @param {Element} element */
function contentOf(element) {
  return `${element.querySelectorAll("*").length} ${element.textContent}`;
}

/**
 * Whether two lists hold the same items in another order.
 * @template T
 * @param {T[]} before
 * @param {T[]} after
 */
function isReordered(before, after) {
  const [old, now] = [new Set(before), new Set(after)];
  const [a, b] = [before.filter((item) => now.has(item)), after.filter((item) => old.has(item))];
  return a.length === b.length && a.some((item, index) => item !== b[index]);
}

/** @type {(before: string | null, after: string | null) => [string, string] | null} Of what has changed. */
const pair = (before, after) =>
  before === null || after === null || before === after ? null : [before, after];

class Changes {
  /** @type {Map<Node, Map<string, string | null>>} The first value of each attribute or text that changed. */
  #originals = new Map();
  /** @type {Map<Node, Set<Node>>} The parents that each node has left or joined, and not undone that. */
  #comings = new Map();
  #observer = new MutationObserver((records) => this.#note(records));
  /** @type {Map<Node | null, Set<string | null>>} The texts that each element has had while the button was held. */
  #texts = new Map();
  #handle;
  #isHeld;
  #readout;
  #levels;
  #zone;
  /** @type {Element[][]} What may be the item's list, each with one like it under the drag's end. */
  #lists;
  #onTouch;
  #control;
  #rects;
  #paints;
  /** @type {Map<Node, string>} As they last were while the button was held. */
  #heldPaints = new Map();

  /**
   * @param {Element | null} handle
   * @param {Element | null} underEnd The element at the point where the drag will end.
   * @param {(element: Element) => void} onTouch Told of elements that were restyled or added.
   * @param {() => boolean} isHeld
   * @param {Map<Element, DOMRect>} rects Every element's box before the press.
   */
  constructor(handle, underEnd, onTouch, isHeld, rects) {
    const line = handle ? ancestry(handle) : [];
    this.#onTouch = onTouch;
    this.#handle = handle;
    this.#isHeld = isHeld;
    this.#rects = rects;
    this.#readout = readoutOf(handle);
    this.#levels = line
      .slice(0, -2)
      .slice(0, LEVELS)
      .flatMap((item) => {
        const list = item.parentElement;
        const nodes = [...(list?.children ?? [])];
        return list ? [{ item, list, nodes, texts: nodes.map((node) => node.textContent) }] : [];
      });
    const ends = [...line, ...(underEnd ? ancestry(underEnd) : [])].slice(0, MAX_PAINTED);
    this.#paints = new Map(ends.map((element) => [element, paintOf(element)]));
    const zone = underEnd && ancestry(underEnd).findLast((element) => !line.includes(element));
    const others = underEnd ? ancestry(underEnd).filter((element) => !line.includes(element)) : [];
    this.#lists = this.#levels.flatMap(({ list }) =>
      others.filter((other) => isLike(list, other)).map((other) => [list, other]),
    );
    this.#zone = zone ? { element: zone, content: contentOf(zone) } : null;
    this.#control = handle instanceof HTMLInputElement ? { input: handle, value: handle.value } : null;
    const options = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };
    for (const root of new Set([document, ...line.map((element) => element.getRootNode())])) {
      this.#observer.observe(root, options);
    }
  }

  /** Takes in the mutations that have not been delivered yet. */
  flush() {
    this.#note(this.#observer.takeRecords());
  }

  stop() {
    this.#observer.disconnect();
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
      if (type !== "childList") {
        const originals = this.#originals.get(target) ?? new Map();
        if (!originals.has(attributeName ?? "")) originals.set(attributeName ?? "", oldValue);
        this.#originals.set(target, originals);
      }
      if (type === "characterData") this.#noteText(target.parentNode, target.nodeValue);
      else if (addedNodes[0] instanceof Text) this.#noteText(target, addedNodes[0].nodeValue);
      for (const node of [...removedNodes, ...addedNodes]) {
        const parents = this.#comings.get(node) ?? new Set();
        if (!parents.delete(target)) parents.add(target);
        if (parents.size) this.#comings.set(node, parents);
        else this.#comings.delete(node);
      }
      for (const node of type === "attributes" ? [target] : addedNodes) {
        if (node instanceof Element && node.isConnected && !node.closest(UNSEEN)) this.#onTouch(node);
      }
    }
  }

  /**
   * @param {Node | null} parent
   * @param {string | null} text
   */
  #noteText(parent, text) {
    if (!this.#isHeld() || this.#isRestless(parent)) return;
    this.#texts.set(parent, (this.#texts.get(parent) ?? new Set()).add(text));
  }

  /** @param {Node | null} node */
  #isRestless(node) {
    return (this.#texts.get(node)?.size ?? 0) >= RESTLESS;
  }

  /**
   * The value that an attribute had before the drag.
   * @param {Element} element
   * @param {string} name
   */
  original(element, name) {
    const originals = this.#originals.get(element);
    return canonical(name, originals?.has(name) ? (originals.get(name) ?? null) : element.getAttribute(name));
  }

  /** @param {Element} element */
  wasTouched(element) {
    return this.#originals.has(element);
  }

  /**
   * The elements whose attributes, text or children are not what they were.
   * @param {(node: Node, attribute: string) => boolean} counts
   * @param {Set<Node>} [ignored] Nodes whose coming or going is no change.
   */
  #lasting(counts = () => true, ignored) {
    /** @type {Set<Node | null>} */
    const nodes = new Set();
    for (const [node, originals] of this.#originals) {
      for (const [name, original] of originals) {
        const now = node instanceof Element ? node.getAttribute(name) : node.nodeValue;
        const owner = node instanceof Element ? node : node.parentNode;
        if (
          owner &&
          now !== original &&
          canonical(name, now) !== canonical(name, original) &&
          counts(owner, name)
        )
          nodes.add(owner);
      }
    }
    for (const [node, parents] of this.#comings) {
      if (ignored?.has(node) || node instanceof Comment) continue;
      for (const parent of parents) if (node instanceof Element || counts(parent, "")) nodes.add(parent);
    }
    const elements = [...nodes].filter((node) => node instanceof Element);
    return elements.filter((element) => element.isConnected && !element.closest(UNSEEN));
  }

  /** The elements that a render has replaced by their likes, in the same place and with the same text, and those likes. */
  #renewed() {
    const elements = [...this.#comings.keys()].filter((node) => node instanceof Element);
    const looks = elements.map((element) => {
      const rect = element.isConnected ? element.getBoundingClientRect() : this.#rects.get(element);
      return { element, look: `${lookOf(element, rect)} ${element.className} ${element.textContent}` };
    });
    const [come, gone] = [true, false].map(
      (isThere) =>
        new Set(looks.filter(({ element }) => element.isConnected === isThere).map(({ look }) => look)),
    );
    return new Set(
      looks.filter(({ look }) => come.has(look) && gone.has(look)).map(({ element }) => element),
    );
  }

  /** How the handle's item has changed places, and in which list. Lists keyed by index move the text and keep the nodes. */
  #rearrangement() {
    for (const { item, list, nodes, texts } of this.#levels) {
      if (!list.isConnected) continue;
      const now = [...list.children];
      const nowTexts = now.map((node) => node.textContent);
      const from = nodes.indexOf(item);
      if (item.isConnected && item.parentElement !== list && item.parentElement) {
        return { list, how: `it moved from \`${describe(list)}\` into \`${describe(item.parentElement)}\`` };
      }
      const byNode = isReordered(nodes, now) && now.includes(item);
      const to = byNode ? now.indexOf(item) : nowTexts.indexOf(texts[from]);
      if (to >= 0 && to !== from && (byNode || isReordered(texts, nowTexts))) {
        return { list, how: `it moved from position ${from + 1} to ${to + 1} in \`${describe(list)}\`` };
      }
      if (to < 0 && now.length < nodes.length && !now.includes(item))
        return { list, how: `it left \`${describe(list)}\`` };
    }
    return null;
  }

  /**
   * Whether a change may be the work of a drop. Libraries leave marks on what they have carried, so only what shows counts.
   * @param {Node} node
   * @param {string} attribute Empty for text.
   */
  #mayBeOutcome(node, attribute) {
    if (!attribute) return !this.#isRestless(node);
    if (SHOWN.test(attribute) || !(node instanceof Element)) return true;
    const [before, { x, y, width, height }] = [this.#rects.get(node), node.getBoundingClientRect()];
    const shifts = before ? [x - before.x, y - before.y, width - before.width, height - before.height] : [];
    if (shifts.some((shift) => Math.abs(shift) > 2)) return true;
    // The press selects an item, and the pointer lights its target, whatever becomes of the drop.
    if (!this.#isHeld() && this.#heldPaints.get(node) === paintOf(node)) return false;
    return this.#paints.has(node) && this.#paints.get(node) !== paintOf(node);
  }

  /** Whether what lies under the drag's end has other content, and not only a text that was ticking anyway. */
  #isZoneChanged() {
    if (!this.#zone) return false;
    const { element, content } = this.#zone;
    if (!element.isConnected) return true;
    if (contentOf(element) === content) return false;
    const inZone = (/** @type {Node | null} */ node) => element.contains(node);
    if (![...this.#texts.keys()].some((node) => inZone(node) && this.#isRestless(node))) return true;
    return this.#lasting((node, attribute) => !attribute && !this.#isRestless(node)).some(inZone);
  }

  /**
   * What is drawn now and was not before the press, and the reverse. A node that a render has only replaced
   * by its like is neither. What appears far from the drag's end, such as a message, is left out.
   * @param {import("./scene.cjs").Point} end
   */
  #comeAndGone(end) {
    const roots = [...this.#comings.keys()].filter((node) => node instanceof Element);
    const all = [...new Set(roots.flatMap((root) => [root, ...root.querySelectorAll("*")]))];
    const come = all
      .filter((element) => element.isConnected && !this.#rects.has(element) && !element.closest(UNSEEN))
      .filter((element) => isDrawn(element.getBoundingClientRect()) && element.checkVisibility?.() !== false);
    const near = come.filter((element) => gapTo(element.getBoundingClientRect(), end) <= NEAR_END_PX);
    const gone = all.filter((element) => !element.isConnected && isDrawn(this.#rects.get(element)));
    const before = new Set(gone.map((element) => lookOf(element, this.#rects.get(element))));
    const after = new Set(come.map((element) => lookOf(element, element.getBoundingClientRect())));
    const named = (/** @type {Element[]} */ elements) =>
      elements
        .sort((a, b) => Number(!a.classList.length) - Number(!b.classList.length))
        .slice(0, 2)
        .map(describe);
    return {
      added: named(near.filter((element) => !before.has(lookOf(element, element.getBoundingClientRect())))),
      removed: named(gone.filter((element) => !after.has(lookOf(element, this.#rects.get(element))))),
    };
  }

  /** @param {import("./scene.cjs").Point} end */
  report(end) {
    this.flush();
    const [zone, control] = [this.#zone, this.#control];
    if (this.#isHeld())
      this.#heldPaints = new Map([...this.#paints.keys()].map((one) => [one, paintOf(one)]));
    const readout = this.#readout === null ? null : readoutOf(this.#handle);
    const [outcome] = this.#lasting(
      (node, attribute) => this.#mayBeOutcome(node, attribute),
      this.#renewed(),
    );
    const moved = this.#rearrangement();
    const lists = this.#lists.find(([own]) => !moved || own.contains(moved.list));
    return {
      changed: this.#lasting().slice(0, MAX_NAMED).map(describe),
      ...this.#comeAndGone(end),
      outcome: outcome ? describe(outcome) : null,
      readout: pair(this.#readout, readout),
      rearranged: moved?.how ?? null,
      otherList: lists?.[0].contains(this.#handle) ? describe(lists[1]) : null,
      zoneChanged: zone && this.#isZoneChanged() ? describe(zone.element) : null,
      value: control && pair(control.value, control.input.value),
    };
  }
}

module.exports = { Changes };
