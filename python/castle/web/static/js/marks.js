// Lights cards up: what is held, where it may go, and a hint.

import { movesFrom, pileAt, root, runOf, shown, spotOf, topOf } from "./board.js";
import { svg } from "./dom.js";

const MARKS = ["held", "target", "hinted", "hint-target"];

let hinted = null;

export function clearMarks() {
  hinted = null;
  root.querySelector(".hint-arrow")?.remove();
  for (const node of root.querySelectorAll(".card, .slot")) node.classList.remove(...MARKS);
}

export const targetsOf = (node) => movesFrom(node).flatMap(({ onto }) => onto ?? []);

export function markHeld(held) {
  clearMarks();
  for (const node of runOf(held)) node.classList.add("held");
  for (const pile of targetsOf(held)) topOf(pile).classList.add("target");
}

function arrow(fromNode, toNode) {
  const [from, to] = [fromNode, toNode].map((node) => ({
    x: spotOf(node).x + node.offsetWidth / 2,
    y: spotOf(node).y + node.offsetHeight * 0.62,
  }));
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * 0.15,
    y: (from.y + to.y) / 2 + Math.abs(to.x - from.x) * 0.15,
  };
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const size = Math.max(11, toNode.offsetWidth * 0.18);
  const barb = (turn) =>
    `${to.x - size * Math.cos(heading + turn)} ${to.y - size * Math.sin(heading + turn)}`;
  const tip = `${to.x} ${to.y}`;
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${tip}M${barb(0.5)}L${tip}L${barb(-0.5)}`;
  return svg("svg", { class: "hint-arrow", "aria-hidden": true }, svg("path", { d }));
}

/** Show a move on the board, and return the element that it starts from. */
export function markHint({ text }) {
  clearMarks();
  hinted = { text, board: shown.board };
  const [grip] = shown.board.legal_moves.find((move) => move.text === text).grips;
  const run = grip ? runOf(pileAt(grip.pile).nodes[grip.depth]) : [pileAt("S").slot];
  for (const node of run) node.classList.add("hinted");
  if (grip?.onto) {
    const landing = topOf(pileAt(grip.onto));
    landing.classList.add("hint-target");
    root.append(arrow(run.at(-1), landing));
  }
  return run[0];
}

// A hint outlasts a redrawing of the same position, as when the phone is turned.
root.addEventListener("drawn", () => {
  if (hinted?.board === shown.board) markHint(hinted);
  else clearMarks();
});
