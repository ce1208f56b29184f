// Clicking and dragging, with a mouse, a pen or a finger.

import { clickCard, moveCard, turnStock } from "./actions.js";
import { draw, pileOf, put, root, runOf, shown, spotOf, topOf } from "./board.js";
import { stopShowing } from "./hints.js";
import { activate } from "./keyboard.js";
import { markHeld, targetsOf } from "./marks.js";
import { notify } from "./notice.js";
import { settings } from "./storage.js";

const DRAG_DISTANCE = 9;

let press = null;
let wasDragged = false;

/** How much of a card's area lies over a pile. */
function overlap(node, pile) {
  const [first, last, spot] = [pile.at, spotOf(topOf(pile)), spotOf(node)];
  const along = (axis, size) => {
    const [low, high] = [first[axis], last[axis]].sort((a, b) => a - b);
    return Math.max(0, size - Math.max(low - spot[axis], spot[axis] - high, 0));
  };
  return along("x", node.offsetWidth) * along("y", node.offsetHeight);
}

/** The pile most covered. A legal one wins a near miss, and any foundation stands for all. */
function landing(card, node) {
  const legal = new Set(targetsOf(card).map((pile) => pile.place));
  const score = (pile) => overlap(node, pile) * (legal.has(pile.place) ? 5 : 1);
  const piles = shown.piles.filter((pile) => pile.place !== "S" && overlap(node, pile) > 0);
  return piles.sort((a, b) => score(b) - score(a))[0];
}

root.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  stopShowing();
  wasDragged = false;
  const node = event.target.closest("[data-card]");
  if (!node || !pileOf(node).stops.includes(node)) return;
  press = { card: node.dataset.card, id: event.pointerId, x: event.clientX, y: event.clientY };
});

addEventListener("pointermove", (event) => {
  if (event.pointerId !== press?.id) return;
  const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
  if (!press.run) {
    if (Math.hypot(dx, dy) < DRAG_DISTANCE) return;
    wasDragged = true;
    press.run = runOf(press.card).map((node) => ({ node, from: spotOf(node) }));
    for (const { node } of press.run) for (const motion of node.getAnimations()) motion.finish();
    markHeld(press.card);
  }
  press.run.forEach(({ node, from }, depth) => {
    put(node, { x: from.x + dx, y: from.y + dy }, 200 + depth);
  });
});

function release(event) {
  if (event.pointerId !== press?.id) return;
  const { card, run } = press;
  press = null;
  if (!run) return;
  const pile = event.type === "pointerup" && landing(card, run[0].node);
  if (pile) moveCard(card, pile.place);
  else draw();
}

addEventListener("pointerup", release);
addEventListener("pointercancel", release);

// The board may be redrawn under a press, by the answer to the move before. Pick the run up anew.
root.addEventListener("drawn", () => {
  if (press && root.querySelector(`[data-card="${press.card}"]`)) press.run = null;
  else press = null;
});

root.addEventListener("click", (event) => {
  const node = event.target.closest("[role=button]");
  if (!node || !pileOf(node).stops.includes(node)) return;
  if (event.detail === 0) return activate(node); // From a screen reader.
  if (wasDragged) return;
  if (pileOf(node).place === "S") return turnStock();
  // The second half of a double click would play the card again, or the one that it uncovered.
  if (!node.dataset.card || event.detail === 2) return;
  if (settings.autoplay) clickCard(node.dataset.card);
  else notify("Autoplay is off: drag the card to move it.");
});
