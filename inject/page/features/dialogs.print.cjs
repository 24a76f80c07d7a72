// Stands in for `window.print()`, whose box would stop the page and main where no tool can reach it.

const { declared, onFailure } = require("../installing.cjs");

const { dispatchEvent } = EventTarget.prototype;
let held = true;

/** @param {string} type */
const fire = (type) => void dispatchEvent.call(window, new Event(type));

/** @param {import("../index.cjs").Bindings} bindings */
function install({ notify }) {
  if (!notify) return;
  const { print } = window;
  window.print = new Proxy(print, {
    apply(target, receiver, args) {
      if (!held) return Reflect.apply(target, receiver, args);
      fire("beforeprint");
      return notify(`print\0${document.title}`);
    },
  });
  onFailure(() => Object.assign(window, { print }));
}

const commands = declared({
  "print.end": () => fire("afterprint"),
  "print.hold": (given) => {
    held = given.held;
  },
});

module.exports = { install, commands };
