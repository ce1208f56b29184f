// All movement goes through here, so that none happens for a player who asks for less.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const isStill = () => reduced.matches;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const translation = ({ x, y }) => `${x}px ${y}px`;

function animate(node, frames, options) {
  if (!isStill()) node.animate(frames, options);
}

/** Glide from a point to where the element now is, above the cards at rest. */
export function slide(node, from, depth) {
  const zIndex = 100 + depth;
  const frames = [
    { translate: translation(from), zIndex },
    { translate: node.style.translate, zIndex },
  ];
  animate(node, frames, { duration: 230, easing: "cubic-bezier(0.25, 0.6, 0.3, 1)" });
}

export const turnOver = (node) =>
  animate(node, { scale: ["0 1", "1 1"] }, { duration: 200, easing: "ease-out" });

export const shake = (node) =>
  animate(node, { rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, 260);
