// The functions that were handed to a drag library, and their calls. DevTools reports each from a breakpoint
// that never pauses, so the functions themselves stay as they are.

const MAX_CALLBACKS = 40;
const ASKS =
  /^(on)?(can|is|should|may|allow|check|disable)\w*(drag|drop|mov|resiz|connect|valid|sort|accept|order)|^(\w*startpredicate|accepts?|validate\w*|invalid|put|pull|moves)$/i;
const TELLS =
  /^(on|before)\w*(drag|drop|resiz|move|change|layout|sort|connect|order|end|stop|start|commit|update|add|finalize|action)|^\w+:(sort|swap|drop|move|start|stop)\w*$|^(drop|receive|start|stop|slide|(drag|resize)(start|end|stop)?)$/i;
const OF_THE_DROP = /drop|accept|put|valid/i;

class Callbacks {
  /** @type {{name: string, calls: number, asks: boolean}[]} */
  table = [];
  /** @type {Function[]} */
  functions = [];
  /** @type {Map<number, [self: unknown, ...given: unknown[]] | null>} */
  #lastCalls = new Map();

  /**
   * @param {InstanceType<typeof import("./settings.cjs").Surroundings>} surroundings
   * @returns {number} How many are known now.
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
      this.table.push({ name, calls: 0, asks: ASKS.test(name) });
    }
    return this.functions.length;
  }

  /**
   * @param {number} index
   * @param {unknown} self
   * @param {(() => unknown[]) | null} readArguments It throws for a parameter that V8 has not kept.
   */
  called(index, self, readArguments) {
    this.table[index].calls++;
    this.#lastCalls.set(index, null);
    if (readArguments) this.#lastCalls.set(index, [self, ...readArguments()]);
  }

  /**
   * The last call, for DevTools to make again with side effects forbidden. Null if its arguments are not known.
   * @param {number} index
   */
  lastCall(index) {
    const callback = this.functions[index];
    const call = this.#lastCalls.get(index);
    if (call) return callback.bind(...call);
    return callback.length ? null : callback;
  }
}

module.exports = { Callbacks };
