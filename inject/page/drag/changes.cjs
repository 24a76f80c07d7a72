// Tells what a drag left changed in the page, once passing changes have been undone.

const { describe } = require("../elements.cjs");
const { ancestry } = require("../react/dom.cjs");

const LEVELS = 6;
const MAX_NAMED = 5;
const UNSEEN = "head, script, style, [aria-live]";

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

class Changes {
  /** @type {Map<Node, Map<string, string | null>>} The first value of each attribute or text that changed. */
  #originals = new Map();
  /** @type {Map<Node, {parent: Node, added: boolean}>} */
  #comings = new Map();
  #observer = new MutationObserver((records) => this.#note(records));
  #levels;
  #zone;
  #onTouch;
  #control;

  /**
   * @param {Element | null} handle
   * @param {Element | null} underEnd The element at the point where the drag will end.
   * @param {(element: Element) => void} onTouch Told of elements that were restyled or added.
   */
  constructor(handle, underEnd, onTouch) {
    const line = handle ? ancestry(handle) : [];
    this.#onTouch = onTouch;
    this.#levels = line
      .slice(0, -2)
      .slice(0, LEVELS)
      .flatMap((item) => {
        const list = item.parentElement;
        const nodes = [...(list?.children ?? [])];
        return list ? [{ item, list, nodes, texts: nodes.map((node) => node.textContent) }] : [];
      });
    const zone = underEnd && ancestry(underEnd).findLast((element) => !line.includes(element));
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
      for (const node of [...removedNodes, ...addedNodes]) {
        const earlier = this.#comings.get(node);
        if (earlier?.parent === target) this.#comings.delete(node);
        else this.#comings.set(node, { parent: target, added: node.parentNode === target });
      }
      for (const node of type === "attributes" ? [target] : addedNodes) {
        if (node instanceof Element && node.isConnected && !node.closest(UNSEEN)) this.#onTouch(node);
      }
    }
  }

  /**
   * The value that an attribute had before the drag.
   * @param {Element} element
   * @param {string} name
   */
  original(element, name) {
    const originals = this.#originals.get(element);
    return (originals?.has(name) ? originals.get(name) : element.getAttribute(name)) ?? "";
  }

  /** @param {Element} element */
  wasTouched(element) {
    return this.#originals.has(element);
  }

  /** The elements whose attributes, text or children are not what they were. */
  #lasting() {
    /** @type {Set<Node | null>} */
    const nodes = new Set();
    for (const [node, originals] of this.#originals) {
      for (const [name, original] of originals) {
        const now = node instanceof Element ? node.getAttribute(name) : node.nodeValue;
        if ((now ?? "") !== (original ?? "")) nodes.add(node instanceof Element ? node : node.parentNode);
      }
    }
    for (const { parent } of this.#comings.values()) nodes.add(parent);
    const elements = [...nodes].filter((node) => node instanceof Element);
    return elements.filter((element) => element.isConnected && !element.closest(UNSEEN));
  }

  /** How the handle's item has changed places, in words. Lists keyed by index move the text and keep the nodes. */
  #rearrangement() {
    for (const { item, list, nodes, texts } of this.#levels) {
      if (!list.isConnected) continue;
      const now = [...list.children];
      const nowTexts = now.map((node) => node.textContent);
      const from = nodes.indexOf(item);
      if (item.isConnected && item.parentElement !== list && item.parentElement) {
        return `it moved from \`${describe(list)}\` into \`${describe(item.parentElement)}\``;
      }
      const byNode = isReordered(nodes, now) && now.includes(item);
      const to = byNode ? now.indexOf(item) : nowTexts.indexOf(texts[from]);
      if (to >= 0 && to !== from && (byNode || isReordered(texts, nowTexts))) {
        return `it moved from position ${from + 1} to ${to + 1} in \`${describe(list)}\``;
      }
      if (to < 0 && now.length < nodes.length && !now.includes(item)) return `it left \`${describe(list)}\``;
    }
    return null;
  }

  report() {
    this.flush();
    const [zone, control] = [this.#zone, this.#control];
    const zoneChanged = zone && (!zone.element.isConnected || contentOf(zone.element) !== zone.content);
    return {
      changed: this.#lasting().slice(0, MAX_NAMED).map(describe),
      rearranged: this.#rearrangement(),
      zoneChanged: zoneChanged ? describe(zone.element) : null,
      value: control && control.input.value !== control.value ? [control.value, control.input.value] : null,
    };
  }
}

module.exports = { Changes };
