// Any value of the app as bounded, readable JSON or text. Runs in main, pages and workers.
//
// Kinds are told by tag, not by instanceof, since values come from other frames and contexts.

const { getOwnPropertyDescriptor, getPrototypeOf, keys, defineProperty } = Object;
const { stringify } = JSON;
const objectTag = Object.prototype.toString;

/**
 * @typedef {object} Limits
 * @property {number} [depth] Levels of nesting. Default 8.
 * @property {number} [items] Entries of one object or array. Default 100.
 * @property {number} [total] Values in all. Default 2,000.
 * @property {number} [chars] Length of one string. Default 10,000.
 * @property {boolean} [getters] Run getters and `toJSON`. Off by default: an observer runs no app code.
 */

/** Text that stands for a value which JSON cannot hold. */
class Label {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** An object, array, Map or Set, cut to the limits. */
class Group {
  /**
   * @param {"array" | "object" | "Map" | "Set" | "error"} kind
   * @param {string} name
   * @param {[Shape, Shape][]} entries
   * @param {number} more
   */
  constructor(kind, name, entries, more) {
    this.kind = kind;
    this.name = name;
    this.entries = entries;
    this.more = more;
  }
}

/** @typedef {Label | Group | string | number | boolean | null | undefined} Shape */

/**
 * @param {any} node
 * @returns {string}
 */
function nodeLabel(node) {
  if (node.nodeType !== 1) return `${node.nodeName} ${stringify((node.nodeValue ?? "").slice(0, 80))}`;
  const attributes = ["id", "class"].filter((name) => node.hasAttribute(name));
  const open = [node.localName, ...attributes.map((name) => `${name}=${stringify(node.getAttribute(name))}`)];
  return `<${open.join(" ")}>${node.childElementCount ? "…" : node.textContent.slice(0, 80)}</${node.localName}>`;
}

/**
 * @param {any} value An object.
 * @param {string} tag
 * @returns {string | undefined} The label of a kind that has no entries worth listing.
 */
function opaque(value, tag) {
  if (tag === "Date") return Number.isNaN(+value) ? "Invalid Date" : value.toISOString();
  if (tag === "RegExp" || tag === "URL" || tag === "URLSearchParams") return String(value);
  if (/^(Promise|Weak\w+|Window|global|Generator)$/.test(tag)) return `[${tag}]`;
  if (/ArrayBuffer$|DataView/.test(tag)) return `${tag}(${value.byteLength} bytes)`;
  if (ArrayBuffer.isView(value)) {
    const list = /** @type {Uint8Array} */ (value);
    return `${tag}(${list.length}) [${list.subarray(0, 32).join(", ")}${list.length > 32 ? ", …" : ""}]`;
  }
  if (/Element$|^(Text|Comment|\w*Document|DocumentFragment|ShadowRoot)$/.test(tag)) return nodeLabel(value);
  return undefined;
}

/**
 * @param {any} value An object.
 * @param {string} tag
 * @returns {string[]} Own keys, or for a platform object such as DOMRect, those of its interface.
 */
function keysOf(value, tag) {
  const own = keys(value);
  if (tag === "Error")
    return getOwnPropertyDescriptor(value, "cause") ? [...new Set([...own, "cause"])] : own;
  if (tag === "Object" || tag === "Module") return own;
  const inherited = [];
  for (const key in value) if (!/^[A-Z_]+$/.test(key)) inherited.push(key);
  return inherited;
}

/**
 * @param {unknown} root
 * @param {Limits} limits
 * @returns {Shape}
 */
function shape(root, { depth = 8, items = 100, total = 2000, chars = 10000, getters = false }) {
  const path = new Set();
  let budget = total;

  /**
   * @param {any} value
   * @param {number} level
   * @returns {Shape}
   */
  function visit(value, level) {
    budget -= 1;
    const type = typeof value;
    if (type === "string" && value.length > chars) {
      return `${value.slice(0, chars)}… (${value.length - chars} more characters)`;
    }
    if (type === "bigint") return new Label(`${value}n`);
    if (type === "symbol" || (type === "number" && !Number.isFinite(value))) return new Label(String(value));
    if (type === "function") return new Label(`[Function ${value.name || "anonymous"}]`);
    if (type !== "object" || value === null) return value;
    if (path.has(value)) return new Label("[Circular]");
    path.add(value);
    try {
      return visitObject(value, level);
    } catch (error) {
      return new Label(`[Unreadable: ${/** @type {Error} */ (error)?.message}]`);
    } finally {
      path.delete(value);
    }
  }

  /**
   * @param {any} value
   * @param {string} key
   * @param {number} level
   * @returns {Shape}
   */
  function property(value, key, level) {
    if (!getters && getOwnPropertyDescriptor(value, key)?.get) return new Label("[Getter]");
    try {
      return visit(value[key], level);
    } catch (error) {
      return new Label(`[Getter threw: ${/** @type {Error} */ (error)?.message}]`);
    }
  }

  /**
   * @param {any} value
   * @param {number} level
   * @returns {Shape}
   */
  function visitObject(value, level) {
    const tag = objectTag.call(value).slice(8, -1);
    const label = opaque(value, tag);
    if (label !== undefined) return new Label(label);
    const isError = tag === "Error" || tag === "DOMException";
    const name = getPrototypeOf(value)?.constructor?.name ?? "Object";
    if (level >= depth || budget <= 0) return new Label(isError ? `${value}` : `[${name}]`);
    if (getters && !isError && tag !== "Array" && typeof value.toJSON === "function")
      return visit(value.toJSON(), level + 1);

    /** @type {[Shape, Shape][]} */
    const entries = [];
    const room = () => entries.length < items && budget > 0;
    if (tag === "Map" || tag === "Set" || /^(Array|Arguments|NodeList|HTMLCollection|FileList)$/.test(tag)) {
      for (const item of value) {
        if (!room()) break;
        const [key, held] = tag === "Map" ? item : [null, item];
        entries.push([key === null ? null : visit(key, level + 1), visit(held, level + 1)]);
      }
      const kind = tag === "Map" || tag === "Set" ? tag : "array";
      return new Group(kind, name, entries, (value.size ?? value.length) - entries.length);
    }
    if (isError) {
      for (const key of ["name", "message", "stack"]) entries.push([key, visit(value[key], level + 1)]);
    }
    const rest = keysOf(value, isError ? "Error" : tag).filter((key) => !entries.some(([k]) => k === key));
    let seen = 0;
    for (const key of rest) {
      if (!room()) break;
      seen += 1;
      const isMethod = tag !== "Object" && !isError && typeof value[key] === "function";
      if (!isMethod) entries.push([key, property(value, key, level + 1)]);
    }
    return new Group(isError ? "error" : "object", name, entries, rest.length - seen);
  }

  return visit(root, 0);
}

/**
 * @param {Shape} value
 * @returns {unknown}
 */
function json(value) {
  if (value instanceof Label) return value.text;
  if (!(value instanceof Group)) return value;
  const more = `… ${value.more} more`;
  if (value.kind === "object" || value.kind === "error") {
    const out = {};
    for (const [key, held] of value.more ? [...value.entries, ["…", more]] : value.entries) {
      // Defined, not assigned: the key may be __proto__.
      defineProperty(out, String(key), { value: json(held), enumerable: true, configurable: true });
    }
    return out;
  }
  const list = value.entries.map(([key, held]) =>
    value.kind === "Map" ? [json(key), json(held)] : json(held),
  );
  if (value.more) list.push(more);
  return value.kind === "array" ? list : { [value.kind]: list };
}

/**
 * @param {Shape} value
 * @returns {string}
 */
function text(value) {
  if (value instanceof Label) return value.text;
  if (!(value instanceof Group)) return typeof value === "string" ? stringify(value) : String(value);
  const { kind, name, entries, more } = value;
  const parts = entries.slice(kind === "error" ? 3 : 0).map(([key, held]) => {
    if (kind === "array" || kind === "Set") return text(held);
    if (kind === "Map") return `${text(key)} => ${text(held)}`;
    return `${/^[\w$]+$/.test(String(key)) ? key : text(key)}: ${text(held)}`;
  });
  if (more) parts.push(`… ${more} more`);
  const body = parts.join(", ");
  if (kind === "array") return `[${body}]`;
  if (kind !== "error") return `${name === "Object" ? "" : `${name} `}{${body}}`;
  const [errorName, message, stack] = entries.map(([, held]) => held);
  const frames = typeof stack === "string" ? (stack.match(/\n\s+at .*/g) ?? []).join("") : "";
  return `${errorName}: ${message}${frames}${body && `${frames ? "\n" : " "}{${body}}`}`;
}

/**
 * @param {unknown} value
 * @param {Limits} [limits]
 * @returns {unknown} JSON that a person can read. It never throws.
 */
function toJson(value, limits = {}) {
  return json(shape(value, limits));
}

/**
 * @param {unknown} value
 * @param {Limits} [limits]
 * @returns {string} The value as a console would print it. It never throws.
 */
function format(value, limits = {}) {
  return text(shape(value, limits));
}

/** @type {Limits} For a value that the caller asked for: large enough to hold all of ordinary data. */
const RESULT = { depth: 64, items: 200000, total: 1000000, chars: 16 * 1024 * 1024, getters: true };

module.exports = { toJson, format, RESULT };
