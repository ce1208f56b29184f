// Small helpers for making and finding elements. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const picture = (href) => svg("svg", { "aria-hidden": true }, svg("use", { href }));

/** Give the keyboard to the panel of a won game, or else to the board's cursor. */
export function focusTable() {
  const node = byId("won").hidden ? byId("board").querySelector("[tabindex='0']") : byId("won");
  node?.focus({ preventScroll: true });
}
