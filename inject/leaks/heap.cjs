// Finds what the app holds in a heap, and the shortest way by which it does.

const path = require("node:path");
const { pathToFileURL } = require("node:url");

const INJECT = path.join(__dirname, "..") + path.sep;
const OURS = ["electroscope:", INJECT, pathToFileURL(INJECT).href];
const OUR_PRELOAD = /electroscope-\w+[\\/]preload\.cjs$/;
const DOM = /^(Detached )?(<[a-z]|(HTML|SVG)\w*(Element|Document)\b|Text$|DocumentFragment$)/;
/** It lists every name and literal, those of our own code and of V8's too, and keeps none alive. */
const STRING_TABLE = "(Internalized strings)";
const EPHEMERON = /^\d+ \/ part of key .* -> value .*@(\d+)\) pair in WeakMap \(table @(\d+)\)/s;

/** What a node is. Those from `SCOPE` on can be seen in the app's code. */
const KIND = {
  ENGINE: 0,
  INNER: 1,
  BROWSER: 2,
  OURS: 3,
  SCOPE: 4,
  OBJECT: 5,
  FUNCTION: 6,
  STRING: 7,
  DOM: 8,
};

/**
 * @template T
 * @param {(key: number) => T} compute
 * @returns {(key: number) => T}
 */
function remembered(compute) {
  /** @type {Map<number, T>} */
  const known = new Map();
  return (key) => known.get(key) ?? /** @type {T} */ (known.set(key, compute(key)).get(key));
}

class Heap {
  /** @param {ReturnType<typeof import("./snapshot.cjs").readSnapshot>} snapshot */
  constructor(snapshot) {
    const { count, text } = snapshot;
    this.snapshot = snapshot;
    this.text = remembered(text);
    this.kind = new Uint8Array(count);
    /** @type {Map<number, string>} By script id. */
    this.urls = new Map();
    /** @type {Map<number, number>} For each scope, a function that lies within it. */
    this.insiders = new Map();
    /** The node and the edge by which each was first reached. */
    this.parent = new Int32Array(count).fill(-1);
    this.edge = new Uint32Array(count);
    /** The nearest above each that the app's code can see. Else the root, which is 0. */
    this.holder = new Uint32Array(count);
    this.#sort();
    /** Those that the app holds, each after its parent. */
    this.order = this.#walk();
  }

  /** @param {number} node */
  nameOf(node) {
    return this.text(this.snapshot.name[node]);
  }

  /** @param {number} edge Empty for an element's. */
  edgeName(edge) {
    const { edgeType, edgeName, EDGE } = this.snapshot;
    return edgeType[edge] === EDGE.element || edgeType[edge] === EDGE.hidden ? "" : this.text(edgeName[edge]);
  }

  /**
   * @param {number} node
   * @param {string} name The start of the name of one of V8's own edges.
   * @returns {number} 0 for none.
   */
  inner(node, name) {
    const { firstEdge, edgeType, target, EDGE } = this.snapshot;
    for (let edge = firstEdge[node]; node && edge < firstEdge[node + 1]; edge++)
      if (edgeType[edge] === EDGE.internal && this.edgeName(edge).startsWith(name)) return target[edge];
    return 0;
  }

  /** @param {number} node A function, or an object of a class. */
  placeOf(node) {
    const { location, script, line, column } = this.snapshot;
    const row = location[node] - 1;
    const url = row < 0 ? "" : this.urls.get(script[row]);
    const isApps = url && !/^(node:|native |extensions::)|default_app\.asar/.test(url);
    return isApps ? { url, line: line[row] + 1, column: column[row] + 1 } : undefined;
  }

  /** @param {number} script Its `sourceURL` has an edge with no name. */
  #urlOf(script) {
    const { firstEdge, edgeType, target, type, EDGE, NODE } = this.snapshot;
    for (let edge = firstEdge[script]; script && edge < firstEdge[script + 1]; edge++) {
      const text =
        edgeType[edge] === EDGE.hidden && type[target[edge]] === NODE.string ? this.nameOf(target[edge]) : "";
      if (/^(?!data:)[a-z][\w+.-]+:/.test(text) && !/\.map\b/.test(text)) return text;
    }
    return script ? this.nameOf(script).replace(/^system \/ Script( \/ )?/, "") : "";
  }

  #sort() {
    const { count, type, name, location, script, NODE } = this.snapshot;
    const { kind, urls } = this;
    const ofObject = remembered((index) => {
      const text = this.text(index);
      if (/^system \/ (Context|Script ?Context)\b/.test(text)) return KIND.SCOPE;
      return text.startsWith("system /") ? KIND.INNER : DOM.test(text) ? KIND.DOM : KIND.OBJECT;
    });
    const ofNative = remembered((index) => {
      const text = this.text(index);
      if (/^(Detached )?Window\b/.test(text)) return KIND.OBJECT;
      return DOM.test(text) ? KIND.DOM : text.startsWith("system /") ? KIND.INNER : KIND.BROWSER;
    });
    const strings = [NODE.string, NODE["concatenated string"], NODE["sliced string"]];
    for (let node = 0; node < count; node++) {
      const is = type[node];
      if (is === NODE.object || is === NODE.regexp) kind[node] = ofObject(name[node]);
      else if (is === NODE.native) kind[node] = ofNative(name[node]);
      else if (is === NODE.closure) kind[node] = KIND.FUNCTION;
      else if (strings.includes(is)) kind[node] = KIND.STRING;
      else if (is === NODE.synthetic && this.nameOf(node) === STRING_TABLE) kind[node] = KIND.ENGINE;
      else if (is !== NODE.code && is !== NODE["object shape"]) kind[node] = KIND.INNER;
      if (is !== NODE.closure || !location[node] || urls.has(script[location[node] - 1])) continue;
      urls.set(script[location[node] - 1], this.#urlOf(this.inner(this.inner(node, "shared"), "script")));
    }
    const isOurs = remembered((id) => {
      const url = urls.get(id) ?? "";
      return OURS.some((start) => url.startsWith(start)) || OUR_PRELOAD.test(url);
    });
    for (let node = 0; node < count; node++) {
      if (!location[node]) continue;
      const ours = isOurs(script[location[node] - 1]);
      let scope = kind[node] === KIND.FUNCTION ? this.inner(node, "context") : 0;
      for (; kind[scope] === KIND.SCOPE && !this.insiders.has(scope); scope = this.inner(scope, "previous")) {
        // A page's top-level scope lies around every script of its world.
        if (!ours) this.insiders.set(scope, node);
        else if (!/Script ?Context/.test(this.nameOf(scope))) kind[scope] = KIND.OURS;
      }
      if (ours) kind[node] = KIND.OURS;
    }
  }

  #walk() {
    const { count, firstEdge, edgeType, edgeName, target, type, text, NODE, EDGE } = this.snapshot;
    const { kind, parent, holder } = this;
    const order = new Uint32Array(count);
    /** @type {Set<string>} A WeakMap's value is held once both the map and its key are. */
    const halves = new Set();
    const rule = remembered((index) => {
      const name = text(index);
      return EPHEMERON.exec(name)?.slice(1).join() ?? (name.includes("DevTools console") ? "never" : "");
    });
    let reached = 1;

    /** @param {number} node */
    const leave = (node) => {
      const from = kind[node];
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        const next = target[edge];
        const by = edgeType[edge];
        if (parent[next] >= 0 || by === EDGE.weak || kind[next] === KIND.ENGINE) continue;
        // Our wrappers stand between a timer or an emitter and the app's function. All else that we hold is ours.
        const isWrapped = kind[next] === KIND.FUNCTION && by === EDGE.context;
        if (from === KIND.OURS && !isWrapped && (kind[next] !== KIND.OURS || !this.#mayWrap(next))) continue;
        const special = by === EDGE.internal && rule(edgeName[edge]);
        if (special === "never" || (special && !halves.delete(special) && halves.add(special))) continue;
        parent[next] = node;
        this.edge[next] = edge;
        holder[next] = from >= KIND.SCOPE ? node : holder[node];
        order[reached++] = next;
      }
    };

    // A way through JavaScript is the one that the app can mend, so the browser's own are taken last.
    /** @type {number[]} */
    const later = [];
    parent[0] = 0;
    leave(0);
    for (let at = 1, laterAt = 0; at < reached || laterAt < later.length; ) {
      if (at === reached) {
        leave(later[laterAt++]);
        continue;
      }
      const node = order[at++];
      if (type[node] === NODE.synthetic || type[node] === NODE.native) later.push(node);
      else leave(node);
    }
    return order.subarray(0, reached);
  }

  /** @param {number} node One of ours. */
  #mayWrap(node) {
    return this.snapshot.type[node] === this.snapshot.NODE.closure || !this.snapshot.location[node];
  }
}

module.exports = { Heap, KIND };
