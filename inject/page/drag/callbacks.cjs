// The functions that look as if they were handed to a drag library, and the results of those that DevTools
// watches. It reports each from a breakpoint that never pauses, so the functions themselves stay as they are.

const MAX_CALLBACKS = 40;
const ASKS =
  /^(on)?(can|is|should|may|allow|check|disable|watch)\w*(drag|drop|mov|resiz|connect|valid|sort|accept|order)|^(\w*startpredicate|accepts?|validate\w*|invalid|put|pull|moves)$/i;
const TELLS =
  /^(on|before)\w*(drag|drop|resiz|move|change|layout|sort|connect|order|end|stop|start|commit|update|add|finalize|action)|^\w+:(sort|swap|drop|move|start|stop)\w*$|^(drop|receive|start|stop|slide|(drag|resize)(start|end|stop)?)$/i;
const OF_THE_DROP = /drop|accept|put|valid/i;

class Callbacks {
  /** @type {{name: string, asks: boolean}[]} */
  #table = [];
  /** @type {Function[]} */
  functions = [];
  /** @type {(() => unknown)[]} What works out the last result of each watched function. */
  results = [];

  /**
   * A name is only a guess, which gets a function watched from the press on. DevTools tells the others once they have run.
   * @param {InstanceType<typeof import("./settings.cjs").Surroundings>} surroundings
   * @returns All that are known now.
   */
  find(surroundings) {
    /** @type {Map<Function, {name: string, rank: number}>} The outermost name wins: the app gave it. */
    const found = new Map();
    surroundings.walk((name, value, side) => {
      if (typeof value !== "function" || side === "other" || !(ASKS.test(name) || TELLS.test(name))) return;
      const isOwnSide = side === (OF_THE_DROP.test(name) ? "target" : "handle");
      const rank = Math.max(2 * Number(ASKS.test(name)) + Number(isOwnSide), found.get(value)?.rank ?? 0);
      found.set(value, { name, rank });
    });
    // A function that is made anew for each item or render is one function to DevTools.
    const sources = new Set(this.functions.map(String));
    for (const [callback, { name }] of [...found].reverse().sort(([, a], [, b]) => b.rank - a.rank)) {
      if (sources.has(String(callback)) || sources.size >= MAX_CALLBACKS) continue;
      sources.add(String(callback));
      this.functions.push(callback);
      this.#table.push({ name, asks: ASKS.test(name) });
    }
    return this.#table;
  }
}

module.exports = { Callbacks };
