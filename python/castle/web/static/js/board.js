// Draws the board, keeping each card's element from one position to the next.

import { faceDown, faceUp } from "./cards.js";
import { byId, element, picture } from "./dom.js";
import { layOut, SMALL_WIDTH } from "./layout.js";
import { slide, translation, turnOver } from "./motion.js";
import { cardWords, counted, pileWords, rankWords } from "./words.js";

export const root = byId("board");

const frames = new Map(); // A pile's group, slot and tag, by its id.
const spots = new WeakMap();

/** What is on show. Each pile gains `slot`, `nodes`, and `stops`: what the keyboard can reach. */
export const shown = { board: null, deal: null, piles: [], isWings: false, cardWidth: 0 };

// A game may have a card twice, so a card on the table is known by its element, not by its name.
export const spotOf = (node) => spots.get(node);
export const topOf = (pile) => pile.nodes.at(-1) ?? pile.slot;
export const pileOf = (node) => shown.piles.find((pile) => pile.group.contains(node));
export const pileAt = (id) => shown.piles.find((pile) => pile.id === id);
export const depthOf = (node) => pileOf(node).nodes.indexOf(node);

/** A card's element and those that come along with it. */
export function runOf(node) {
  const pile = pileOf(node);
  return pile.area === "rows" ? pile.nodes.slice(depthOf(node)) : [node];
}

/** The legal moves of a card, each with the pile, if any, that it is dropped `onto`. */
export const movesFrom = (node) =>
  shown.board.legal_moves.flatMap((move) =>
    move.grips
      .filter(({ pile, depth }) => pileAt(pile).nodes[depth] === node)
      .map(({ onto }) => ({ ...move, onto: pileAt(onto) })),
  );

export function put(node, spot, depth) {
  spots.set(node, spot);
  node.style.translate = translation(spot);
  node.style.zIndex = depth;
}

function makeFrame({ id, area, suit, fan }) {
  const slot = element("div", { class: "slot", role: "button" });
  if (suit) slot.append(element("b"), picture(`cards.svg#suit-${suit}`));
  if (area === "cells") slot.append(element("small", {}, "cell"));
  slot.classList.toggle("bare", fan === "tier");
  const tag = element("span", { class: "row-number", "aria-hidden": true });
  return { slot, tag, group: element("div", { role: "group", "data-pile": id }, slot, tag) };
}

/** Give each card an element: the one that lay there, else one that has left its pile, else new. */
function keepNodes(piles, before) {
  for (const pile of piles) {
    const old = before.find(({ id }) => id === pile.id);
    pile.nodes = pile.cards.map((card, depth) => old?.cards[depth] === card && old.nodes[depth]);
  }
  const kept = new Set(piles.flatMap((pile) => pile.nodes));
  const left = new Set(before.flatMap((pile) => pile.nodes).filter((node) => !kept.has(node)));
  function arriving(card) {
    if (!card) return faceDown();
    const node = [...left].find(({ dataset }) => dataset.card === card);
    left.delete(node);
    return node ?? faceUp(card);
  }
  for (const pile of piles)
    pile.nodes = pile.nodes.map((node, i) => node || arriving(pile.cards[i]));
  for (const node of left) node.remove();
}

function drawStock({ slot }, { stock, legal_moves }) {
  const canRedeal = legal_moves.some((move) => move.text === "redeal");
  slot.classList.toggle("back", stock > 0);
  slot.classList.toggle("redeal", canRedeal);
  slot.replaceChildren(canRedeal ? picture("icons.svg#restart") : stock || "");
  if (stock) slot.ariaLabel = `Draw from the stock, ${counted(stock, "card")}`;
  if (canRedeal) slot.ariaLabel = "Turn the waste over";
}

function drawBase({ slot }, { base }) {
  slot.firstChild.textContent = base > 1 ? rankWords(base).replace(/[a-z]+/, "") : "";
}

function drawCard(pile, depth, isMoving) {
  const [card, node, spot] = [pile.cards[depth], pile.nodes[depth], pile.spots[depth]];
  const isNew = !spots.has(node);
  const from = isNew && pile.id === "W" ? pileAt("S")?.at : spots.get(node);
  const next = pile.spots[depth + 2];

  put(node, spot, depth + 1 + (pile.fan === "tier" ? pile.line : 0));
  node.dataset.edge = pile.edge;
  node.classList.toggle("buried", next?.x === spot.x && next?.y === spot.y);
  node.classList.toggle("covered", pile.is_covered);
  const place = pile.group.children[depth + 2];
  if (place !== node) pile.group.insertBefore(node, place ?? null);
  if (isMoving && isNew) turnOver(node);
  if (isMoving && from && (from.x !== spot.x || from.y !== spot.y)) slide(node, from, depth);
  if (card) {
    const above = pile.area === "rows" ? pile.cards.length - depth - 1 : 0;
    const under = above ? `, under ${counted(above, "card")}` : pile.is_covered ? ", covered" : "";
    node.ariaLabel = `${cardWords(card)}, ${pileWords(pile)}${under}`;
  }
}

function stopsOf(pile, hidden) {
  if (pile.area === "stock") return [pile.slot, ...pile.nodes];
  const isOpen = ["rows", "reserve"].includes(pile.area) && pile.cards.length;
  return isOpen || pile.fan === "tier" ? pile.nodes.slice(hidden) : [topOf(pile)];
}

function drawPile(pile, isMoving) {
  const hidden = pile.cards.filter((card) => !card).length;
  pile.group.ariaLabel = pileWords(pile) + (hidden ? `, ${hidden} face down` : "");
  pile.slot.ariaLabel = `Empty ${pileWords(pile)}`;
  put(pile.slot, pile.at, 0);
  pile.slot.classList.toggle("shared", Boolean(pile.isShared));
  pile.slot.classList.toggle("folded", Boolean(pile.isFolded));
  pile.tag.textContent = pile.label?.text ?? "";
  if (pile.label) put(pile.tag, pile.label, 0);
  if (pile.id === "S") drawStock(pile, shown.board);
  if (pile.suit) drawBase(pile, shown.board);

  for (const depth of pile.cards.keys()) drawCard(pile, depth, isMoving);
  pile.stops = stopsOf(pile, hidden);
  for (const node of [pile.slot, ...pile.nodes]) {
    node.ariaHidden = !pile.stops.includes(node);
    if (pile.stops.includes(node)) node.tabIndex = -1;
    else node.removeAttribute("tabindex");
  }
}

/** Show a position. Sends "drawing" and "drawn" events from the root, before and after. */
export function draw(board = shown.board, deal = shown.deal, isMoving = true) {
  if (!board) return;
  root.dispatchEvent(new Event("drawing"));
  const { offsetWidth, offsetHeight } = root.parentElement;
  const kept = deal === shown.deal && offsetWidth === shown.width ? shown.plan : null;
  const layout = layOut(board, deal, offsetWidth, offsetHeight, kept);
  const { isWings, plan } = layout;
  const isFresh = deal !== shown.deal || isWings !== shown.isWings;
  if (isFresh) {
    frames.clear();
    for (const pile of layout.piles) frames.set(pile.id, makeFrame(pile));
    root.replaceChildren(...[...frames.values()].map((frame) => frame.group));
  }
  const piles = layout.piles.map((pile) => ({ ...pile, ...frames.get(pile.id) }));
  keepNodes(piles, isFresh ? [] : shown.piles);
  Object.assign(shown, { board, deal, piles, isWings, plan });
  Object.assign(shown, { width: offsetWidth, cardWidth: layout.card });

  root.style.setProperty("--card-width", `${layout.card}px`);
  root.style.height = `${Math.floor(layout.height) - 1}px`;
  root.classList.toggle("small", layout.card < SMALL_WIDTH);
  for (const pile of piles) drawPile(pile, isMoving);
  root.dispatchEvent(new Event("drawn"));
}

new ResizeObserver(() => draw(shown.board, shown.deal, false)).observe(root.parentElement, {
  box: "border-box",
});
