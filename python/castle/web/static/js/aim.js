// What a pointer means. It goes by where cards lie at rest, not where one is dragged or gliding.

import { TALL } from "./layout.js";

/** The depth of the card in sight at a point: -1 for the bare slot, and null off the pile. */
export function depthAt(pile, { x, y }, width) {
  const holds = (spot) =>
    x >= spot.x && x <= spot.x + width && y >= spot.y && y <= spot.y + width * TALL;
  const depth = pile.spots.findLastIndex(holds);
  return depth >= 0 || holds(pile.at) ? depth : null;
}

/** How much of a card at `spot` lies over a pile. A row reaches a card's length past its end. */
function overlap(spot, pile, width) {
  const end = pile.spots.at(-1) ?? pile.at;
  function along(axis, size) {
    const reach = end[axis] + (pile.grows?.[axis] ?? 0) * size;
    const [low, high] = [Math.min(pile.at[axis], reach), Math.max(pile.at[axis], reach)];
    return Math.max(0, size - Math.max(low - spot[axis], spot[axis] - high, 0));
  }
  return along("x", width) * along("y", width * TALL);
}

/** The pile that a dropped card covers most, if any. */
export function landing(spot, piles, width) {
  const score = (pile) => overlap(spot, pile, width);
  return piles.filter(score).sort((one, other) => score(other) - score(one))[0];
}
