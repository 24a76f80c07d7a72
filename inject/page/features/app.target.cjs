// An action's element: what it is, and whether the input reaches it. Its name puts this feature's listeners
// before those of `effects`, which must not hear of input that is kept from the app.

const { focused } = require("../elements.cjs");
const guard = require("../input/guard.cjs");
const { asTarget, targetName } = require("../input/naming.cjs");
const { declared } = require("../installing.cjs");
const { checkRef } = require("../refs.cjs");

const commands = declared({
  "ref.check": checkRef,
  "target.aim"({ css }, element, all) {
    guard.aimAt(element);
    return asTarget(element, css, all);
  },
  "target.focused"() {
    const element = focused();
    return element && targetName(element);
  },
  "target.isLost": guard.isLost,
});

module.exports = { install: guard.listen, commands };
