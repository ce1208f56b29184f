// Draws the board, keeping each card's element from one position to the next.

import { faceDown, faceUp } from "./cards.js";
import { byId, element, picture } from "./dom.js";
import { layOut, SMALL_WIDTH } from "./layout.js";
import { slide, translation, turnOver } from "./motion.js";
import { cardWords, counted, placeWords, SUITS } from "./words.js";

export const root = byId("board");

const nodes = new Map(); // By card, or by pile and depth for a face-down one.
const frames = new Map(); // A pile's group, slot and number, by its id.
const spots = new WeakMap();

/** What is on show. Each pile gains `slot`, `nodes`, and `stops`: what the keyboard can reach. */
export const shown = { board: null, deal: null, piles: [], isWings: false, cardWidth: 0 };

export const nodeOf = (card) => nodes.get(card);
export const spotOf = (node) => spots.get(node);
export const topOf = (pile) => pile.nodes.at(-1) ?? pile.slot;
export const pileOf = (node) => shown.piles.find((pile) => pile.group.contains(node));

/** A card's element and those that lie on it. */
export function runOf(card) {
  const pile = pileOf(nodeOf(card));
  return pile.nodes.slice(pile.cards.indexOf(card));
}

export const pileAt = (place, card) =>
  shown.piles.find((pile) => pile.id === (place === "F" ? `F${card[1]}` : String(place)));

export function put(node, spot, depth) {
  spots.set(node, spot);
  node.style.translate = translation(spot);
  node.style.zIndex = depth;
}

function pileWords({ id, place }) {
  if (place === "F") return `foundation of ${SUITS[id[1]]}`;
  return { S: "stock", W: "waste" }[place] ?? placeWords(place);
}

function makeFrame({ id, place }) {
  const slot = element("div", { class: "slot", role: "button" });
  if (place === "F") slot.append(picture(`cards.svg#suit-${id[1]}`));
  if (id[0] === "C") slot.append(element("small", {}, "cell"));
  const number = element("span", { class: "row-number", "aria-hidden": true }, id);
  return {
    slot,
    label: number,
    group: element("div", { role: "group", "data-pile": id }, slot, number),
  };
}

function drawStock(slot, { stock, legal_moves }) {
  const canRedeal = legal_moves.some((move) => move.text === "redeal");
  slot.classList.toggle("back", stock > 0);
  slot.classList.toggle("redeal", canRedeal);
  slot.replaceChildren(canRedeal ? picture("icons.svg#restart") : stock || "");
  if (stock) slot.ariaLabel = `Draw from the stock, ${counted(stock, "card")}`;
  if (canRedeal) slot.ariaLabel = "Turn the waste over";
}

function drawCard(pile, depth, isMoving) {
  const card = pile.cards[depth];
  const key = card ?? `${pile.id}:${depth}`;
  const isNew = !nodes.has(key);
  if (isNew) nodes.set(key, card ? faceUp(card) : faceDown());
  const node = nodes.get(key);
  const spot = pile.spots[depth];
  const from = isNew && pile.id === "W" ? pileAt("S").at : spots.get(node);
  const next = pile.spots[depth + 2];

  put(node, spot, depth + 1);
  node.dataset.edge = pile.edge;
  node.classList.toggle("buried", next?.x === spot.x && next?.y === spot.y);
  const place = pile.group.children[depth + 2];
  if (place !== node) pile.group.insertBefore(node, place ?? null);
  if (isMoving && isNew) turnOver(node);
  if (isMoving && from && (from.x !== spot.x || from.y !== spot.y)) slide(node, from, depth);
  if (card) {
    const above = pile.number ? pile.cards.length - depth - 1 : 0;
    const under = above ? `, under ${counted(above, "card")}` : "";
    node.ariaLabel = `${cardWords(card)}, ${pileWords(pile)}${under}`;
  }
  return node;
}

function drawPile(pile, isMoving) {
  const hidden = pile.cards.filter((card) => !card).length;
  pile.group.ariaLabel = pileWords(pile) + (hidden ? `, ${hidden} face down` : "");
  pile.slot.ariaLabel = `Empty ${pileWords(pile)}`;
  put(pile.slot, pile.at, 0);
  pile.label.hidden = !pile.number;
  if (pile.number) put(pile.label, pile.number, 0);
  if (pile.id === "S") drawStock(pile.slot, shown.board);

  pile.nodes = pile.cards.map((_, depth) => drawCard(pile, depth, isMoving));
  pile.stops = pile.number && pile.cards.length ? pile.nodes.slice(hidden) : [topOf(pile)];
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
  const layout = layOut(board, deal, offsetWidth, offsetHeight);
  const isFresh = deal !== shown.deal || layout.isWings !== shown.isWings;
  if (isFresh) {
    nodes.clear();
    frames.clear();
    for (const pile of layout.piles) frames.set(pile.id, makeFrame(pile));
    root.replaceChildren(...[...frames.values()].map((frame) => frame.group));
  }
  const piles = layout.piles.map((pile) => ({ ...pile, ...frames.get(pile.id) }));
  Object.assign(shown, { board, deal, piles, isWings: layout.isWings, cardWidth: layout.card });

  root.style.setProperty("--card-width", `${layout.card}px`);
  root.style.height = `${Math.floor(layout.height) - 1}px`;
  root.classList.toggle("small", layout.card < SMALL_WIDTH);
  root.classList.toggle("stuck", board.is_stuck || board.is_dead_end);
  for (const pile of piles) drawPile(pile, isMoving);
  const inUse = new Set(piles.flatMap((pile) => pile.nodes));
  for (const [key, node] of nodes) {
    if (inUse.has(node)) continue;
    node.remove();
    nodes.delete(key);
  }
  root.dispatchEvent(new Event("drawn"));
}

new ResizeObserver(() => draw(shown.board, shown.deal, false)).observe(root.parentElement, {
  box: "border-box",
});
