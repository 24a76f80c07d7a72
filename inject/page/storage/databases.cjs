// IndexedDB as one list of records, each named `database/store/key`. It never makes or upgrades a database.

const { fail, failureOf } = require("../../shared/fail.cjs");
const { RESULT, toJson } = require("../../shared/values.cjs");

/** @typedef {import("../features/storage.cjs").Use} Use */
/** @typedef {{path: string, database: IDBDatabase, name: string}} Store */

const { parse, stringify } = JSON;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase | undefined>} Nothing if the app has just deleted it.
 */
async function open(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.transaction?.abort();
  const database = await answerTo(request).catch((error) => {
    if (error?.name !== "AbortError") throw error;
  });
  // An open connection would block the app's own upgrade.
  if (database) database.onversionchange = () => database.close();
  return database ?? undefined;
}

/**
 * @param {string} text
 * @returns {IDBValidKey} A number or a list if it reads as one, and text in quotes without them.
 */
function keyFrom(text) {
  try {
    const key = parse(text);
    return /^["[]/.test(text) || String(key) === String(Number(text)) ? key : text;
  } catch {
    return text;
  }
}

/** @param {IDBValidKey} key */
function textOf(key) {
  if (typeof key === "string") return keyFrom(key) === key ? key : stringify(key);
  if (key instanceof ArrayBuffer) return `bytes ${new Uint8Array(key)}`;
  return stringify(key);
}

/**
 * @param {IDBValidKey[]} keys Those that the store has.
 * @param {string} text
 */
const existing = (keys, text) => keys.find((key) => textOf(key) === text) ?? keys.find((key) => key === text);

/**
 * @param {Store[]} stores
 * @param {string} path
 * @returns {Store} The names of databases and stores may have slashes too.
 */
function storeOf(stores, path) {
  const fitting = stores.filter((store) => path.startsWith(`${store.path}/`));
  const known = stores.map((store) => store.path).slice(0, 20);
  return (
    fitting.sort((a, b) => b.path.length - a.path.length)[0] ??
    fail(
      "NOT_FOUND",
      "no_store",
      `${stringify(path)} lies in no store. This origin has ${known.join(", ") || "none"}.`,
      "Write a key as database/store/key. Only the app makes databases and stores.",
    )
  );
}

/**
 * @param {IDBObjectStore} records
 * @param {IDBValidKey[]} keys
 * @param {string} text
 * @param {any} value
 */
async function put(records, keys, text, value) {
  const { keyPath } = records;
  const key = existing(keys, text) ?? keyFrom(text);
  if (keyPath === null) return void (await answerTo(records.put(value, key)));
  const takesKey = typeof keyPath === "string" && /^[^.]+$/.test(keyPath) && value?.constructor === Object;
  const stored = await answerTo(records.put(takesKey ? { [keyPath]: key, ...value } : value));
  if (textOf(stored) !== textOf(key) && stored !== text)
    throw new Error(`the key is ${text}, but the value's ${keyPath} is ${textOf(stored)}`);
}

/**
 * One transaction, so that a database takes all of the changes or none.
 * @param {Store[]} stores Of one database.
 * @param {(path: string) => Store} homeOf
 * @param {Use} use
 * @returns {Promise<number>} How many records were removed.
 */
async function change(stores, homeOf, { match, set, remove }) {
  const [first] = stores;
  if (!first) return 0;
  const transaction = first.database.transaction([...new Set(stores.map(({ name }) => name))], "readwrite");
  const ended = new Promise((resolve) => {
    transaction.oncomplete = transaction.onabort = () => resolve(transaction.error);
  });
  let removed = 0;
  try {
    for (const store of stores) {
      const records = transaction.objectStore(store.name);
      const keys = await answerTo(records.getAllKeys());
      const rest = (/** @type {string} */ path) => path.slice(store.path.length + 1);
      const named = remove.filter((path) => path !== "*" && homeOf(path) === store).map(rest);
      const all = remove.includes("*") || named.includes("*");
      const gone = new Set(named.map((text) => existing(keys, text)));
      for (const key of keys) {
        if (!gone.has(key) && !(all && `${store.path}/${textOf(key)}`.toLowerCase().includes(match)))
          continue;
        records.delete(key);
        removed += 1;
      }
      for (const [path, value] of Object.entries(set))
        if (homeOf(path) === store) await put(records, keys, rest(path), value);
    }
    const refusal = await ended;
    if (refusal) throw refusal;
    return removed;
  } catch (error) {
    if (failureOf(error)) throw error;
    if (!transaction.error) transaction.abort();
    const said = `Nothing in ${first.database.name} was changed: ${/** @type {Error} */ (error).message}`;
    return fail("ERROR", "not_stored", said, "Give a value like those that the store has.");
  }
}

/**
 * @param {Store[]} stores
 * @param {Use} use
 */
async function list(stores, { match, limit }) {
  /** @type {{key: string, value: unknown}[]} */
  const items = [];
  /** @type {Record<string, number>} */
  const counts = {};
  let total = 0;
  for (const { path, database, name } of stores) {
    const records = database.transaction(name).objectStore(name);
    const keys = await answerTo(records.getAllKeys());
    counts[path] = keys.length;
    for (const key of keys) {
      const named = `${path}/${textOf(key)}`;
      if (!named.toLowerCase().includes(match) || ++total > limit) continue;
      items.push({ key: named, value: toJson(await answerTo(records.get(key)), RESULT) ?? null });
    }
  }
  return { items, total, stores: counts };
}

/** @param {Use} use */
async function useDatabases(use) {
  /** @type {IDBDatabase[]} */
  const databases = [];
  try {
    for (const name of (await indexedDB.databases()).map((one) => String(one.name)).sort()) {
      const database = await open(name);
      if (database) databases.push(database);
    }
    const stores = databases.flatMap((database) =>
      [...database.objectStoreNames].map((name) => ({ path: `${database.name}/${name}`, database, name })),
    );
    const homeOf = (/** @type {string} */ path) => storeOf(stores, path);
    const named = [...Object.keys(use.set), ...use.remove.filter((path) => path !== "*")].map(homeOf);
    const touched = stores.filter((store) => use.remove.includes("*") || named.includes(store));
    let removed = 0;
    for (const database of databases) {
      const its = touched.filter((store) => store.database === database);
      removed += await change(its, homeOf, use);
    }
    return { ...(await list(stores, use)), removed: use.remove.length ? removed : undefined };
  } finally {
    for (const database of databases) database.close();
  }
}

module.exports = { useDatabases };
