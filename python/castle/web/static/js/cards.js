// Makes the element of a card.

import { element, svg } from "./dom.js";

const art = (id, x, y, width, height = width) =>
  svg("use", { href: `cards.svg#${id}`, x, y, width, height });

function figure(rank, suit) {
  if (!"JQK".includes(rank)) return [art(`suit-${suit}`, 0, 16, 60)];
  const badge = art(`suit-${suit}`, 22, 69, 16);
  badge.setAttribute("fill", "#fff");
  return [art(`court-${rank}`, 0, 0, 60, 90), badge];
}

export function faceUp(card) {
  const [rank, suit] = card;
  const squeezed = { textLength: 28, lengthAdjust: "spacingAndGlyphs" };
  const face = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    svg("g", { class: "rank" }, rank === "T" ? svg("text", squeezed, "10") : svg("text", {}, rank)),
    svg("g", { class: "pip" }, art(`suit-${suit}`, 0, 0, 24)),
    svg("g", { class: "figure" }, ...figure(rank, suit)),
  );
  const colour = "DH".includes(suit) ? "red" : "black";
  return element("div", { class: `card ${colour}`, role: "button", "data-card": card }, face);
}

export const faceDown = () => element("div", { class: "card back", "aria-hidden": true });
