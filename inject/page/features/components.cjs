// The page's half of the component tools, and the `react=` selector. What this world lacks is asked of a preload's.

const here = require("../components/commands.cjs");
const { ancestry } = require("../components/react/dom.cjs");
const { askPreload } = require("../components/worlds.cjs");

/**
 * @param {string} name
 * @param {(args: any, element: any) => unknown} command
 * @returns {(args: unknown, element: Element) => unknown}
 */
function inEitherWorld(name, command) {
  return (args, element) => {
    const there = here.hasReact() ? null : askPreload(name, args, element);
    return there ? there.result : command(args, element);
  };
}

module.exports = {
  install: here.install,

  commands: Object.fromEntries(
    Object.entries(here.commands).map(([name, command]) => [name, inEitherWorld(name, command)]),
  ),

  selectors: {
    ...here.selectors,

    /** @type {(root: Node, body: string) => Element[]} */
    react(root, body) {
      const there = here.hasReact() ? null : askPreload("select", body);
      if (!there) return here.selectors.react(root, body);
      return there.elements.filter(
        (element) => !(root instanceof Element) || ancestry(element).includes(root),
      );
    },
  },
};
