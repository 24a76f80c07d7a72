// Gives a paused function's variables the names that they have in the source.

const IDENTIFIER = /[\p{ID_Start}$_][\p{ID_Continue}$]*/uy;
const BRACKETS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[{}()]/g;

/** @typedef {{at: number, depth: number, built: string, original: string}} Mention */
/** @typedef {{type: string, from: number, to: number, variables: string[]}} Scope */
/** @typedef {{scope: number, built: string, original: string, inFile: boolean}} Variable */

/**
 * @param {string} text
 * @param {number} from
 * @param {number} to
 * @returns {number} By how many brackets the second place is deeper than the first.
 */
function deepening(text, from, to) {
  const marks = text.slice(from, to).match(BRACKETS) ?? [];
  return marks.reduce((sum, mark) => sum + ("{(".includes(mark) ? 1 : ")}".includes(mark) ? -1 : 0), 0);
}

/**
 * @param {string} text The script.
 * @param {import("./sources.cjs").Piece[]} pieces Of one source file.
 * @returns {Mention[]} Each identifier of that file, but for the names of properties.
 */
function mentionsIn(text, pieces) {
  const mentions = [];
  let [last, depth] = [pieces[0]?.at ?? 0, 0];
  for (const { at, name } of pieces) {
    IDENTIFIER.lastIndex = at;
    const built = IDENTIFIER.exec(text)?.[0];
    if (!built || (text[at - 1] === "." && text[at - 2] !== ".")) continue;
    [last, depth] = [at, depth + deepening(text, last, at)];
    mentions.push({ at, depth, built, original: name ?? built });
  }
  return mentions;
}

/**
 * A minifier gives one name to many variables. A scope's own is the mention that lies least deep in it.
 * @param {string} text
 * @param {import("./sources.cjs").Piece[]} pieces
 * @param {Scope[]} scopes Innermost first.
 * @returns {Variable[]} Those that no inner one hides.
 */
function variablesOf(text, pieces, scopes) {
  const mentions = mentionsIn(text, pieces);
  const local = scopes.find(({ type }) => type === "local");
  /** @type {Map<string, Variable>} */
  const variables = new Map();
  for (const [scope, { from, to, variables: names }] of scopes.entries()) {
    const inside = mentions.filter(({ at }) => at >= from && at < to);
    const [first] = inside;
    // A parameter is one bracket in. A scope that begins before this file is a bundle's, and has it at the top.
    const deepest =
      first && from > Number(pieces[0]?.at) ? first.depth - deepening(text, from, first.at) + 1 : 0;
    for (const built of names.filter((name) => !variables.has(name))) {
      const own = inside.filter((mention) => mention.built === built);
      const [outermost] = [...own].sort((a, b) => a.depth - b.depth);
      const declared = outermost && outermost.depth <= deepest ? outermost : undefined;
      const mention = declared ?? own.find(({ at }) => local && at >= local.from && at < local.to);
      variables.set(built, { scope, built, original: mention?.original ?? built, inFile: Boolean(mention) });
    }
  }
  return [...variables.values()];
}

/**
 * @param {Scope[]} scopes Innermost first.
 * @returns {Variable[]} Those of a script that is its own source.
 */
function asBuilt(scopes) {
  return scopes.flatMap(({ variables }, scope) =>
    variables.map((built) => ({ scope, built, original: built, inFile: true })),
  );
}

/**
 * @param {string} expression In the source's names.
 * @param {Variable[]} variables
 * @returns {string} The same for the built script. A name that the build gave to something else is not defined.
 */
function translated(expression, variables) {
  const getters = [...new Set(expression.match(/[\p{ID_Continue}$]+/gu))].flatMap((word) => {
    const meant = variables.find(({ original, inFile }) => inFile && original === word);
    if (meant) return meant.built === word ? [] : [`get ${word}(){return ${meant.built}}`];
    const taken = variables.some(({ built, original }) => built === word && original !== word);
    return taken ? [`get ${word}(){throw new ReferenceError("${word} is not defined")}`] : [];
  });
  const bare = `(${expression.replace(/;\s*$/, "")}\n)`;
  return getters.length ? `(()=>{with({__proto__:null,${getters}})return ${bare}})()` : bare;
}

module.exports = { asBuilt, variablesOf, translated };
