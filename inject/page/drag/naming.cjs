// Names an element in few characters. Libraries pile classes on, and a summary has no room for them.

const MAX_CHARS = 24;

/**
 * @param {Element} element
 * @returns {string} Such as `aside.sidebar`.
 */
function describe(element) {
  const id = element.getAttribute("id");
  let name = `${element.localName}${id ? `#${id}` : ""}`;
  for (const [index, token] of [...element.classList].slice(0, 2).entries()) {
    if ((id || index) && name.length + token.length >= MAX_CHARS) break;
    name += `.${token}`;
  }
  return name.length > 2 * MAX_CHARS ? `${name.slice(0, 2 * MAX_CHARS)}…` : name;
}

module.exports = { describe };
