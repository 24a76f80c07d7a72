// Stands in for `window.print()`, whose box would stop the page and main where no tool can reach it.

const { family } = require("../effects/family.cjs");
const { declared } = require("../installing.cjs");
const { wrapAll } = require("../wrapping.cjs");

const { dispatchEvent } = EventTarget.prototype;
let held = true;
/** @type {Window | undefined} */
let printing;

/** @type {(type: string) => void} */
const fire = (type) => void (printing && dispatchEvent.call(printing, new Event(type)));

/** @param {import("../index.cjs").Bindings} bindings */
function install({ notify }) {
  /** @param {Window} scope */
  function hold(scope) {
    if (!held) return false;
    printing = scope;
    fire("beforeprint");
    notify?.(`print\0${scope.document.title}`);
    return true;
  }
  // The blank document of a popup has no binding, so its opener speaks for it.
  if (notify) family.print ??= hold;
  wrapAll({ window: "print" }, (print, receiver, args) =>
    (notify ? hold : family.print)?.(window) ? undefined : Reflect.apply(print, receiver, args),
  );
}

const commands = declared({
  "print.end"() {
    fire("afterprint");
    printing = undefined;
  },
  "print.hold": (given) => {
    held = given.held;
  },
});

module.exports = { install, commands };
